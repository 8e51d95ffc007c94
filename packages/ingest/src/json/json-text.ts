const BACKSLASH = 0x5c;

/** Applies `rewrite` to the stretches of valid JSON text that lie between its strings. */
function outsideStrings(json: string, rewrite: (stretch: string) => string): string {
  let result = "";
  let from = 0;
  for (let open = json.indexOf('"'); open >= 0; open = json.indexOf('"', from)) {
    let close = open + 1;
    while (json[close] !== '"') close += json.charCodeAt(close) === BACKSLASH ? 2 : 1;
    result += rewrite(json.slice(from, open)) + json.slice(open, close + 1);
    from = close + 1;
  }
  return result + rewrite(json.slice(from));
}

/** Valid JSON without its layout. Parsing and printing it would round 64-bit numbers. */
export function compactJson(json: string): string {
  if (!/[\t\n\r]|^ | $|[,:[{] | [,:\]}]/.test(json)) return json;
  return outsideStrings(json, (stretch) => stretch.replace(/\s+/g, ""));
}

/** Parses valid JSON with each number as the text that spells it. */
export function parseKeepingDigits(json: string): unknown {
  return JSON.parse(outsideStrings(json, (stretch) => stretch.replace(/-?\d[-+.\deE]*/g, '"$&"')));
}
