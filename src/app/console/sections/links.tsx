import { api } from "../../services.ts";
import type { Section } from "../section.ts";
import { Takedowns } from "../takedowns.tsx";

export const links: Section = {
  path: "links",
  title: "Links",
  View: () => <Takedowns api={api} listAt="/tenant/shares" revokeAt="/tenant/shares" />,
};
