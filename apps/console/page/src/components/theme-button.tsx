import { Moon, Sun } from "lucide-react";
import { type ReactNode, useLayoutEffect, useState, useSyncExternalStore } from "react";

const THEME_KEY = "pulsekit-theme";
const PREFERS_DARK = matchMedia("(prefers-color-scheme: dark)");

export function ThemeButton(): ReactNode {
  const [chosen, setChosen] = useState(() => storage()?.getItem(THEME_KEY));
  useLayoutEffect(() => {
    if (chosen) document.documentElement.dataset.theme = chosen;
  }, [chosen]);
  const isSystemDark = useSyncExternalStore(onSystemTheme, () => PREFERS_DARK.matches);
  const isDark = chosen ? chosen === "dark" : isSystemDark;
  const other = isDark ? "light" : "dark";
  const choose = (): void => {
    setChosen(other);
    storage()?.setItem(THEME_KEY, other);
  };
  return (
    <button type="button" className="quiet" onClick={choose}>
      {isDark ? <Sun size={16} /> : <Moon size={16} />}
      <span>{isDark ? "Light theme" : "Dark theme"}</span>
    </button>
  );
}

/** A browser that blocks site data throws as soon as `localStorage` is accessed. */
function storage(): Storage | undefined {
  try {
    return localStorage;
  } catch {
    return undefined;
  }
}

function onSystemTheme(listener: () => void): () => void {
  PREFERS_DARK.addEventListener("change", listener);
  return () => PREFERS_DARK.removeEventListener("change", listener);
}
