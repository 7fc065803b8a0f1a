import { LIMITS } from "../../protocol/limits.ts";
import type { Invitation, Role } from "../../protocol/members.ts";
import { Input, Select } from "../forms/fields.tsx";
import type { Secret } from "../panels/shown-once.tsx";

export const ROLES: Record<Role, string> = { member: "Member", admin: "Admin" };

export function RoleField({ chosen }: { chosen: Role }) {
  return (
    <Select
      label="Role"
      name="role"
      options={ROLES}
      chosen={chosen}
      hint="Admins can use the console, and make a sign-in link for any member."
    />
  );
}

export function InvitationFields({ chosen }: { chosen: Role }) {
  return (
    <>
      <Input
        label="User"
        name="user"
        hint="An email address, or any other name. No mail is sent: you pass the link on."
        maxLength={LIMITS.userChars}
        autocapitalize="none"
        required
      />
      <RoleField chosen={chosen} />
    </>
  );
}

export function linkSecret(user: string, { url, expiresAt }: Invitation): Secret {
  const until = new Date(expiresAt).toLocaleDateString(undefined, { dateStyle: "medium" });
  return {
    label: `Sign-in link for ${user}`,
    value: url,
    note: `It works once, until ${until}, and is not shown again.`,
  };
}
