import type { Share, ShareChange } from "../../protocol/shares.ts";
import { Notice } from "../controls/notice.tsx";

const HOUR_MS = 3_600_000;
const LIFETIMES = { "In an hour": 1, "In a day": 24, "In a week": 168, "In 30 days": 720 };

interface Props {
  share: Share;
  version: number | undefined;
  onChange(change: ShareChange): void;
}

/** Each control shows what the server has agreed to, so that none claims what is not so. */
export function Terms({ share, version, onChange }: Props) {
  const toggle = (name: "includeState" | "frozen", label: string, hint: string) => (
    <label class="share-term">
      <span>
        {label}
        <small>{hint}</small>
      </span>
      <input
        type="checkbox"
        checked={share[name]}
        onChange={(event) => onChange({ [name]: event.currentTarget.checked })}
      />
    </label>
  );
  const expire = (hours: number) =>
    onChange({ expiresAt: hours ? Date.now() + hours * HOUR_MS : null });

  return (
    <>
      {version !== undefined && version !== share.version && (
        <Notice text={`The link shows version ${share.version}.`}>
          <button type="button" class="text-button" onClick={() => onChange({ version })}>
            Update to version {version}
          </button>
        </Notice>
      )}
      {!share.widget && (
        <Notice text="The link shows a copy of the blocks.">
          <button type="button" class="text-button" onClick={() => onChange({ refresh: true })}>
            Update it
          </button>
        </Notice>
      )}
      <label class="share-term">
        Expires
        <select value="current" onChange={(event) => expire(Number(event.currentTarget.value))}>
          <option value="current" hidden>
            {expiryOf(share)}
          </option>
          <option value="0">Never</option>
          {Object.entries(LIFETIMES).map(([name, hours]) => (
            <option key={name} value={hours}>
              {name}
            </option>
          ))}
        </select>
      </label>
      {share.widget &&
        toggle("includeState", "Include current state", "Viewers can read all that it has saved.")}
      {share.widget && toggle("frozen", "Freeze", "Take no more answers.")}
    </>
  );
}

export function expiryOf({ expiresAt }: Share): string {
  if (expiresAt === null) return "Never";
  if (expiresAt <= Date.now()) return "Expired";
  return new Date(expiresAt).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
}
