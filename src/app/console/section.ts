import type { ComponentType } from "preact";

/** One page of the console, at /console/`path`. Add it as a file in sections/, and to the list there. */
export interface Section {
  path: string;
  title: string;
  View: ComponentType;
}
