export interface CheckOptions {
  readonly root: string;
  /** Folders or files to keep to, from the root. None means everything. */
  readonly paths: readonly string[];
  /** Whether to rewrite what can be mended. */
  readonly fix: boolean;
}

/** Gives the problems that it finds, ready to print. */
export type Check = (options: CheckOptions) => string[] | Promise<string[]>;

export function isSelected(path: string, { paths }: CheckOptions): boolean {
  return paths.length === 0 || paths.some((selected) => `${path}/`.startsWith(`${selected}/`));
}
