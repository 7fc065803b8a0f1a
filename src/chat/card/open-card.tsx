import { useComputed } from "@preact/signals";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { useChat } from "../context.ts";
import { IconButton } from "../controls/icon-button.tsx";
import { explain } from "../controls/notice.tsx";
import { type Card, readyCalls } from "./arrange.ts";
import { ExpandButtons, useExpansion } from "./expansion.tsx";
import { Header, Progress, Versions } from "./header.tsx";
import { rememberedHeight } from "./heights.ts";
import { LinkDialog } from "./link-dialog.tsx";
import { Source } from "./source.tsx";
import { Stage } from "./stage.tsx";
import { type Subject, subjectOf } from "./subject.ts";
import { type Fault, Trouble } from "./trouble.tsx";

/** Room for a version that no browser has rendered yet. */
const UNKNOWN_HEIGHT = 320;

interface Props {
  card: Card;
  running: boolean;
  near: boolean;
}

export function OpenCard({ card, running, near }: Props) {
  const chat = useChat();
  const surface = useRef<HTMLDivElement>(null);
  const [mode, expand] = useExpansion(card.key, surface);
  const { subject, summary, pick } = useSubject(card, running);
  const [fault, setFault] = useState<Fault>();
  const [link, setLink] = useState<string>();
  const [scripting, setScripting] = useState(false);
  const [showsSource, setShowsSource] = useState(false);
  const [reloads, setReloads] = useState(0);

  const version = subject?.type === "version" ? subject : undefined;
  useLayoutEffect(() => setFault(undefined), [version?.version, reloads]);

  const remembered = useMemo(() => rememberedHeight(chat, card.key), []);
  const height = useRef<number | undefined>(undefined);
  height.current ??=
    subject && (remembered.read() ?? version?.call?.height ?? (version && UNKNOWN_HEIGHT));
  const noteHeight = (px: number) => {
    if (mode) return;
    height.current = px;
    remembered.write(px);
  };

  const restore = () => {
    if (!version) return;
    chat.live
      .restore(version.widget, version.version)
      .catch((error) => setFault({ type: "refused", reason: explain(error) }));
  };

  const title = card.title ?? "Widget";
  const progress = running ? progressMessages(card, scripting) : undefined;
  const state = progress ? "building" : version ? "ready" : "failed";

  return (
    <>
      {/* biome-ignore lint/a11y/useSemanticElements: a fieldset is for form controls */}
      <div
        ref={surface}
        class="card"
        role="group"
        aria-label={title}
        data-state={state}
        data-mode={mode}
        data-shimmer={Boolean(progress && (scripting || version || !subject))}
        onKeyDown={(event) => event.key === "Escape" && mode && !link && expand(undefined)}
      >
        <Header title={title}>
          {progress && <Progress messages={progress} />}
          {!progress && version && summary && summary.versions > 1 && (
            <Versions widget={summary} shown={version.version} onPick={pick} onRestore={restore} />
          )}
          {subject && (
            <div class="card-actions">
              <IconButton
                icon="code"
                label="Show source"
                aria-pressed={showsSource}
                onClick={() => setShowsSource(!showsSource)}
              />
              <ExpandButtons mode={mode} expand={expand} />
            </div>
          )}
        </Header>
        {subject && (
          <div class="card-body" data-source={showsSource}>
            {near || mode ? (
              <Stage
                key={reloads}
                subject={subject}
                title={title}
                height={height.current}
                fill={mode !== undefined}
                onHeight={noteHeight}
                onFault={(next) => setFault((last) => (last?.type === "stopped" ? last : next))}
                onLink={setLink}
                onScripting={setScripting}
              />
            ) : (
              <div style={{ height: `${height.current ?? UNKNOWN_HEIGHT}px` }} />
            )}
            {showsSource && <Source subject={subject} />}
          </div>
        )}
        <Trouble
          card={card}
          subject={subject}
          fault={fault}
          running={running}
          fixable={
            summary !== undefined &&
            (version?.call !== undefined || version?.version === summary.version)
          }
          onReload={() => setReloads(reloads + 1)}
        />
        {link && <LinkDialog url={link} onClose={() => setLink(undefined)} />}
      </div>
      {mode && (
        <button type="button" class="card-stand-in" onClick={() => expand(undefined)}>
          <bdi class="card-title">{title}</bdi>
          <span>Bring it back here</span>
        </button>
      )}
    </>
  );
}

/** The newest card of a widget follows its current version, and lets the reader step through all. */
function useSubject(card: Card, running: boolean) {
  const chat = useChat();
  const summary = useComputed(() => {
    const [widget] =
      [...chat.standings.value].find(([, { newest }]) => newest.key === card.key) ?? [];
    return chat.state.value.conversation?.widgets.find(({ id }) => id === widget);
  }).value;
  const [picked, setPicked] = useState<{ version: number; of: number | undefined }>();
  const pick = (version: number) => setPicked({ version, of: summary?.versions });

  const subject = useRef<Subject | undefined>(undefined);
  // Once a later card has taken over, this one keeps what it shows until it folds.
  if (running || summary || subject.current?.type !== "version") {
    const stillPicked = picked?.of === summary?.versions ? picked?.version : undefined;
    subject.current = subjectOf(card, { running, summary, picked: stillPicked });
  }
  return { subject: subject.current, summary, pick };
}

/** What to say while the model works on this card. */
function progressMessages(card: Card, scripting: boolean): string[] | undefined {
  const last = card.calls.at(-1);
  if (readyCalls(card).at(-1)?.broken) return ["Repairing…"];
  if (last?.status !== "streaming") return undefined;
  if (card.widget) return ["Updating…"];
  if (scripting) return ["Making it interactive…"];
  return last.loadingMessages?.length ? last.loadingMessages : ["Building…"];
}
