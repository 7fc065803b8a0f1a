import { createApi } from "../client/api.ts";
import { localStore } from "../client/device-store.ts";

export const api = createApi();

export const store = localStore("vitrine/");
