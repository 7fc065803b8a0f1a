import type { ComponentType } from "preact";
import { useEffect, useState } from "preact/hooks";
import { Stopped } from "./stopped.tsx";

/** A page whose script is fetched when it is first shown. */
export function lazy(load: () => Promise<ComponentType>): ComponentType {
  const Failed = () => <Stopped reason="This page could not be loaded." />;
  return () => {
    const [loaded, setLoaded] = useState<{ Page: ComponentType }>();
    useEffect(() => {
      load().then(
        (Page) => setLoaded({ Page }),
        () => setLoaded({ Page: Failed }),
      );
    }, []);
    return loaded ? <loaded.Page /> : null;
  };
}
