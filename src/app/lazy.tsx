import type { ComponentType } from "preact";
import { useLoading } from "../chat/controls/use-loading.ts";
import { Stopped } from "./stopped.tsx";

/** A page whose script is fetched when it is first shown. */
export function lazy(load: () => Promise<ComponentType>): ComponentType {
  return () => {
    const { data: Page, failure } = useLoading(load);
    if (failure) return <Stopped reason="This page could not be loaded." />;
    return Page ? <Page /> : null;
  };
}
