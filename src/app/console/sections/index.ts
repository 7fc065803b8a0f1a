import type { Section } from "../section.ts";
import { audit } from "./audit.tsx";
import { keys } from "./keys.tsx";
import { links } from "./links.tsx";
import { members } from "./members.tsx";
import { settings } from "./settings.tsx";
import { singleSignOn } from "./single-sign-on.tsx";
import { usage } from "./usage.tsx";

export const SECTIONS: Section[] = [usage, members, keys, links, settings, singleSignOn, audit];
