/** AMQP has one byte for the length. amqplib does not check it, and writes a broken frame for a longer key. */
export function isRoutingKey(key: unknown): boolean {
  return typeof key === "string" && Buffer.byteLength(key) <= 255;
}

/** AMQP's topic matching: words are joined by dots, `*` stands for one word and `#` for any number. */
export function routingKeyMatcher(bindingKeys: readonly string[]): (routingKey: string) => boolean {
  const patterns = bindingKeys.map(toWords);
  return (routingKey) => {
    const words = toWords(routingKey);
    return patterns.some((pattern) => matches(pattern, words));
  };
}

function toWords(key: string): string[] {
  return key === "" ? [] : key.split(".");
}

// Only the latest "#" is ever widened, which keeps the work at pattern length times key length.
function matches(pattern: readonly string[], words: readonly string[]): boolean {
  let part = 0;
  let word = 0;
  let lastHash = -1;
  let hashEnd = 0;
  while (word < words.length) {
    if (pattern[part] === "#") {
      lastHash = part++;
      hashEnd = word;
    } else if (pattern[part] === "*" || pattern[part] === words[word]) {
      part++;
      word++;
    } else if (lastHash >= 0) {
      part = lastHash + 1;
      word = ++hashEnd;
    } else return false;
  }
  while (pattern[part] === "#") part++;
  return part === pattern.length;
}
