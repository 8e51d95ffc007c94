/** Makes names that SQL can tell apart, though it ignores case. `reserved` is in lower case. */
export function uniqueNamer(reserved: Iterable<string>): (wanted: string) => string {
  const taken = new Set(reserved);
  return (wanted) => {
    const stem = wanted.replaceAll("\0", "_") || "_";
    let name = stem;
    for (let suffix = 1; taken.has(name.toLowerCase()); suffix++) name = `${stem}_${suffix}`;
    taken.add(name.toLowerCase());
    return name;
  };
}
