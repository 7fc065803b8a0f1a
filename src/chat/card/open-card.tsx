import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { useChat } from "../context.ts";
import { IconButton } from "../controls/icon-button.tsx";
import { explain } from "../controls/notice.tsx";
import { useFocusCatcher } from "../controls/use-focus-catcher.ts";
import type { Card } from "./arrange.ts";
import { ExpandButtons, useExpansion } from "./expansion.tsx";
import { LinkDialog } from "./link-dialog.tsx";
import type { Player } from "./player.ts";
import { Progress, progressMessages } from "./progress.tsx";
import { Source } from "./source.tsx";
import { Stage } from "./stage.tsx";
import { TakeAway } from "./take-away.tsx";
import { type Fault, Trouble } from "./trouble.tsx";
import { useHeight } from "./use-height.ts";
import { useSubject } from "./use-subject.ts";
import { Versions } from "./versions.tsx";

interface Props {
  card: Card;
  running: boolean;
  near: boolean;
}

export function OpenCard({ card, running, near }: Props) {
  const chat = useChat();
  const surface = useFocusCatcher<HTMLDivElement>();
  const player = useRef<Player>(null);
  const { mode, expand, inlineHeight } = useExpansion(card.key, surface);
  const { subject, summary, pick } = useSubject(card, running);
  const [fault, setFault] = useState<Fault>();
  const [link, setLink] = useState<string>();
  const [scripting, setScripting] = useState(false);
  const [showsSource, setShowsSource] = useState(false);
  const [reloads, setReloads] = useState(0);

  const version = subject?.type === "version" ? subject : undefined;
  useLayoutEffect(() => setFault(undefined), [version?.version ?? subject?.call?.id, reloads]);

  const [height, rememberHeight] = useHeight(subject);

  const restore = () => {
    if (!version) return;
    chat.live
      .restore(version.widget, version.version)
      .catch((error) => setFault({ type: "refused", reason: explain(error) }));
  };

  const onKeyDown = ({ key, target }: KeyboardEvent) => {
    // In one of the card's dialogs, Escape closes only that.
    if (key === "Escape" && mode && !(target as Element).closest("dialog")) expand(undefined);
  };

  const bringBack = () => {
    surface.current?.focus({ preventScroll: true });
    expand(undefined);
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
        tabIndex={-1}
        data-state={state}
        data-mode={mode}
        data-shimmer={Boolean(progress && (scripting || version || !subject))}
        onKeyDown={onKeyDown}
      >
        <div class="card-header">
          <bdi class="card-title">{title}</bdi>
          {progress && <Progress messages={progress} />}
          {!progress && version && summary && summary.versions > 1 && (
            <Versions widget={summary} shown={version.version} onPick={pick} onRestore={restore} />
          )}
          {subject && (
            <div class="card-actions">
              {version && <TakeAway title={title} shown={version} player={player} />}
              <IconButton
                icon="code"
                label="Show source"
                aria-pressed={showsSource}
                onClick={() => setShowsSource(!showsSource)}
              />
              <ExpandButtons mode={mode} expand={expand} />
            </div>
          )}
        </div>
        {subject && (
          <div class="card-body" data-source={showsSource}>
            {near || mode ? (
              <Stage
                key={reloads}
                player={player}
                subject={subject}
                title={title}
                height={height.current}
                fill={mode !== undefined}
                onHeight={(px) => mode || rememberHeight(px)}
                onFault={(next) => setFault((last) => (last?.type === "stopped" ? last : next))}
                onLink={setLink}
                onScripting={setScripting}
              />
            ) : (
              <div style={{ height: `${height.current ?? 0}px` }} />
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
        <button
          type="button"
          class="card-stand-in"
          style={{ height: mode === "full" ? inlineHeight : undefined }}
          onClick={bringBack}
        >
          <bdi class="card-title">{title}</bdi>
          <span>Bring it back here</span>
        </button>
      )}
    </>
  );
}
