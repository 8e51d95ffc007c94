import { Database, Layers, MailWarning, Network } from "lucide-react";
import type { ReactNode } from "react";
import { codeOf } from "../api.ts";
import { useCall } from "../hooks.ts";
import logo from "../logo.svg";
import { href } from "../route.ts";
import { useSession } from "../session.ts";
import { ThemeButton } from "./theme-button.tsx";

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
  // A broker that refuses to give its version has still answered, so it is reachable.
  if (code === "NOT_AUTHORIZED") return ["good", "Connected"];
  if (code === "UNREACHABLE" || code === "CLOSED") return ["bad", "Console stopped"];
  if (code === "ACCESS_DENIED" || code === "AUTHENTICATION_FAILED") return ["bad", "Access refused"];
  return ["bad", "Cluster unreachable"];
}
