import { useEffect, useState } from "preact/hooks";
import { useChat } from "../context.ts";
import { explain, Notice } from "../controls/notice.tsx";
import { CodeBlock } from "../markdown/code-block.tsx";
import { type Subject, subjectKey } from "./subject.ts";

export function Source({ subject }: { subject: Subject }) {
  const { live } = useChat();
  const [loaded, setLoaded] = useState<{ code?: string; failure?: string }>({});
  useEffect(() => {
    if (subject.type !== "version" || !live.state.id) return;
    let wanted = true;
    live.api
      .widget(live.state.id, subject.widget, subject.version)
      .catch((error) => ({ failure: explain(error) }))
      .then((answer) => wanted && setLoaded(answer));
    return () => {
      wanted = false;
    };
  }, [subjectKey(subject)]);

  const code = subject.type === "unfinished" ? subject.call.code : loaded.code;
  return (
    <div class="card-source">
      {loaded.failure ? (
        <Notice tone="danger" text={loaded.failure} />
      ) : (
        <CodeBlock code={code ?? ""} language={code === undefined ? "Loading…" : "html"} />
      )}
    </div>
  );
}
