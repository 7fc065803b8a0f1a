import { readFileSync } from "node:fs";
import { serve, VITRINE_URL } from "../serve.js";

const page = readFileSync(new URL("index.html", import.meta.url), "utf8");

serve({ "/": ["text/html", page.replace("VITRINE_URL", VITRINE_URL)] });
