// The 0.1 line has the path syntax of Express 4, in which MSB's routes are written. It ships no types.
declare module "path-to-regexp" {
  export default function pathToRegexp(
    path: string,
    keys: { name: string | number }[],
    options: { end: boolean },
  ): RegExp;
}
