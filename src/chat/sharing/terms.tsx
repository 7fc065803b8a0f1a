import type { Share, ShareChange } from "../../protocol/shares.ts";
import { Notice } from "../controls/notice.tsx";

const HOUR_MS = 3_600_000;
const LIFETIMES = {
  "In an hour": 1,
  "In a day": 24,
  "In a week": 168,
  "In 30 days": 720,
  Never: Infinity,
};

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
      <Expiry share={share} onChange={onChange} />
      {share.widget &&
        toggle("includeState", "Include current state", "Viewers can read all that it has saved.")}
      {share.widget && toggle("frozen", "Freeze", "Take no more answers.")}
    </>
  );
}

/** The date stands where its lifetime does, so that arrow keys step on from there. */
function Expiry({ share, onChange }: Omit<Props, "version">) {
  const { expiresAt } = share;
  const hoursLeft = expiresAt === null ? Infinity : (expiresAt - Date.now()) / HOUR_MS;
  const option = ([name, hours]: [string, number]) => (
    <option key={name} value={hours}>
      {name}
    </option>
  );
  const lifetimes = Object.entries(LIFETIMES);
  const expire = (hours: number) =>
    onChange({ expiresAt: hours < Infinity ? Date.now() + hours * HOUR_MS : null });
  return (
    <label class="share-term">
      Expires
      <select value="current" onChange={(event) => expire(Number(event.currentTarget.value))}>
        {lifetimes.filter(([, hours]) => hours < hoursLeft - 0.5).map(option)}
        <option value="current">{expiryOf(share)}</option>
        {lifetimes.filter(([, hours]) => hours > hoursLeft + 0.5).map(option)}
      </select>
    </label>
  );
}

export function expiryOf({ expiresAt }: Share): string {
  if (expiresAt === null) return "Never";
  if (expiresAt <= Date.now()) return "Expired";
  return new Date(expiresAt).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
}
