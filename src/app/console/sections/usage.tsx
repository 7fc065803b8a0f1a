import { api } from "../../services.ts";
import { Report } from "../report.tsx";
import type { Section } from "../section.ts";

export const usage: Section = {
  path: "usage",
  title: "Usage",
  View: () => (
    <Report load={(query) => api.json("GET", `/tenant/usage${query}`)} csv="/v1/tenant/usage.csv" />
  ),
};
