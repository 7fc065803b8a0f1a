import { hash } from "node:crypto";

export interface Plan {
  seed: string;
  seconds: number;
  tenants: number;
  conversations: number;
  kills: number;
}

export const FULL_PLAN: Plan = {
  seed: "1",
  seconds: 600,
  tenants: 20,
  conversations: 200,
  kills: 20,
};

/** The kills fall in this first share of the time. The rest shows one process's memory. */
export const KILLING_SHARE = 0.6;

/** A number from 0 up to 1. It depends on what is asked, and not on who asks first. */
export function roll({ seed }: Plan, ...about: (string | number)[]): number {
  return hash("sha256", JSON.stringify([seed, about]), "buffer").readUInt32BE() / 2 ** 32;
}

/** The longest rest between two messages, and the longest stall of the model. */
export const restMs = ({ seconds }: Plan): number => (seconds * 1000) / 15;
