import { Database, Layers, MailWarning, Moon, Network, Sun } from "lucide-react";
import { type ReactNode, useLayoutEffect, useState, useSyncExternalStore } from "react";
import { codeOf } from "../api.ts";
import { useCall } from "../hooks.ts";
import logo from "../logo.svg";
import { href } from "../route.ts";
import { useSession } from "../session.ts";

const THEME_KEY = "pulsekit-theme";
const PREFERS_DARK = matchMedia("(prefers-color-scheme: dark)");
const SCREENS = [
  { path: "", title: "Topics", Icon: Layers },
  { path: "dead-letters", title: "Dead letters", Icon: MailWarning },
  { path: "sql", title: "SQL", Icon: Database },
  { path: "services", title: "Services", Icon: Network },
];

export function Sidebar({ path }: { path: string }): ReactNode {
  const current = path.startsWith("topic/") ? "" : path;
  return (
    <header className="sidebar">
      <a className="brand" href={href("")}>
        <img src={logo} alt="" width={26} height={26} />
        Pulsekit
      </a>
      <nav aria-label="Screens">
        {SCREENS.map(({ path: each, title, Icon }) => (
          <a key={each} href={href(each)} aria-current={each === current ? "page" : undefined}>
            <Icon size={16} />
            {title}
          </a>
        ))}
      </nav>
      <ClusterStatus />
      <ThemeButton />
    </header>
  );
}

function ClusterStatus(): ReactNode {
  const { cluster, readOnly } = useSession();
  const { data, error } = useCall("health", {}, { everyMs: 3000 });
  const [tone, text] = statusOf(codeOf(error), data?.version);
  return (
    <div className="cluster">
      <output className={`status ${tone}`}>{text}</output>
      <span className="cluster-name">{cluster}</span>
      {readOnly && <span className="badge warning">Read-only</span>}
    </div>
  );
}

function statusOf(code: string | undefined, version: string | undefined): [tone: string, text: string] {
  if (code === undefined) return version === undefined ? ["", "Connecting…"] : ["good", `Connected · ${version}`];
  // A broker that refuses to tell its version has answered.
  if (code === "NOT_AUTHORIZED") return ["good", "Connected"];
  if (code === "UNREACHABLE" || code === "CLOSED") return ["bad", "Console stopped"];
  if (code === "ACCESS_DENIED" || code === "AUTHENTICATION_FAILED") return ["bad", "Access refused"];
  return ["bad", "Cluster unreachable"];
}

function ThemeButton(): ReactNode {
  const [chosen, setChosen] = useState(() => localStorage.getItem(THEME_KEY));
  useLayoutEffect(() => {
    if (chosen) document.documentElement.dataset.theme = chosen;
  }, [chosen]);
  const isSystemDark = useSyncExternalStore(onSystemTheme, () => PREFERS_DARK.matches);
  const isDark = chosen ? chosen === "dark" : isSystemDark;
  const other = isDark ? "light" : "dark";
  const choose = (): void => {
    localStorage.setItem(THEME_KEY, other);
    setChosen(other);
  };
  return (
    <button type="button" className="quiet" onClick={choose}>
      {isDark ? <Sun size={16} /> : <Moon size={16} />}
      {isDark ? "Light theme" : "Dark theme"}
    </button>
  );
}

function onSystemTheme(listener: () => void): () => void {
  PREFERS_DARK.addEventListener("change", listener);
  return () => PREFERS_DARK.removeEventListener("change", listener);
}
