import { useChat } from "../context.ts";
import { Notice } from "../controls/notice.tsx";
import { useLoading } from "../controls/use-loading.ts";
import { CodeBlock } from "../markdown/code-block.tsx";
import { type Subject, subjectKey } from "./subject.ts";

export function Source({ subject }: { subject: Subject }) {
  const { live } = useChat();
  const loaded = useLoading(async () => {
    if (subject.type !== "version") return undefined;
    return live.api.widget(live.state.id ?? "", subject.widget, subject.version);
  }, [subjectKey(subject)]);

  const code = subject.type === "unfinished" ? subject.call.code : loaded.data?.code;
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
