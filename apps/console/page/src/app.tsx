import { lazy, type ReactNode, Suspense, useEffect, useMemo, useState } from "react";
import { setShownCluster } from "./api.ts";
import { CrashGuard } from "./components/crash-guard.tsx";
import { Sidebar } from "./components/sidebar.tsx";
import { Empty, ErrorNotice, Loading } from "./components/states.tsx";
import { focusSearch, focusView, keepFocusInView } from "./focus.ts";
import { visible } from "./format.ts";
import { useCall } from "./hooks.ts";
import { href, type Route, useRoute } from "./route.ts";
import { DeadLetterTopics } from "./screens/dead-letters/dead-letter-topics.tsx";
import { Overview } from "./screens/overview.tsx";
import { ServicesScreen } from "./screens/services/services.tsx";
import { TopicScreen } from "./screens/topic/topic-screen.tsx";
import { SessionContext } from "./session.ts";

const ANNOUNCEMENT_MS = 6000;
/** Loaded on demand, because the SQL editor is half of the page's code. */
const SqlScreen = lazy(async () => ({ default: (await import("./screens/sql/sql-screen.tsx")).SqlScreen }));

export function App(): ReactNode {
  const route = useRoute();
  const { data, error } = useCall("session", {});
  const [announcement, setAnnouncement] = useState<{ text: string }>();
  const session = useMemo(() => data && { ...data, announce: (text: string) => setAnnouncement({ text }) }, [data]);
  useEffect(() => setShownCluster(data?.cluster ?? ""), [data]);
  useEffect(() => {
    const timer = setTimeout(setAnnouncement, ANNOUNCEMENT_MS, undefined);
    return () => clearTimeout(timer);
  }, [announcement]);
  useEffect(() => {
    addEventListener("keydown", focusSearch);
    return () => removeEventListener("keydown", focusSearch);
  }, []);
  useEffect(keepFocusInView, [route]);

  if (!session) return <main>{error ? <ErrorNotice error={error} /> : <Loading>Opening the console…</Loading>}</main>;
  return (
    <SessionContext value={session}>
      <button type="button" className="skip" onClick={focusView}>
        Skip to the content
      </button>
      <Sidebar path={route.path} />
      <main tabIndex={-1}>
        <CrashGuard view={route}>
          <Suspense fallback={<Loading>Loading…</Loading>}>{screenOf(route)}</Suspense>
        </CrashGuard>
      </main>
      <output className="announcement">{announcement && <span>{visible(announcement.text)}</span>}</output>
    </SessionContext>
  );
}

function screenOf({ path, params }: Route): ReactNode {
  if (path === "") return <Overview />;
  if (path === "dead-letters") return <DeadLetterTopics />;
  if (path === "sql") return <SqlScreen />;
  if (path === "services") return <ServicesScreen />;
  if (path.startsWith("topic/") && params.topic)
    return <TopicScreen key={params.topic} topic={params.topic} tab={path.slice("topic/".length)} />;
  return (
    <Empty title="There is no such view">
      <a href={href("")}>Go to the topics.</a>
    </Empty>
  );
}
