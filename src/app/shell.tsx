import { useSignalEffect } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useRef } from "preact/hooks";
import { IconButton } from "../chat/controls/icon-button.tsx";
import { route } from "./router.tsx";
import { ThemeSwitch } from "./theme-switch.tsx";
import { useTitle } from "./title.ts";

const SIDEBAR_ID = "sidebar";

interface Props {
  /** The tenant's name, or the product's. */
  name: string;
  title: string;
  sidebar: { label: string; content: ComponentChildren; account: ComponentChildren };
  /** Controls beside the title. */
  tools?: ComponentChildren;
  children: ComponentChildren;
}

/** On a phone the sidebar is a popover, so the browser handles Escape, a tap outside and the focus. */
export function Shell({ name, title, sidebar, tools, children }: Props) {
  const { label, content, account } = sidebar;
  const drawer = useRef<HTMLElement>(null);
  const heading = useRef<HTMLHeadingElement>(null);
  useSignalEffect(() => {
    if (route.value) drawer.current?.togglePopover(false);
  });
  useTitle(title, name);
  return (
    <div class="app">
      <nav id={SIDEBAR_ID} ref={drawer} class="sidebar" popover="auto" aria-label={label}>
        <button type="button" class="button skip" onClick={() => heading.current?.focus()}>
          Skip the sidebar
        </button>
        <p class="brand" title={name}>
          <span class="mark" aria-hidden="true">
            {[...name][0]}
          </span>
          <bdi>{name}</bdi>
        </p>
        {content}
        <div class="sidebar-foot">
          {account}
          <ThemeSwitch />
        </div>
      </nav>
      <main>
        <header class="top-bar">
          <IconButton class="narrow-only" icon="menu" label={label} popovertarget={SIDEBAR_ID} />
          <h1 ref={heading} dir="auto" tabIndex={-1}>
            {title || <span class="visually-hidden">{name}</span>}
          </h1>
          {tools}
        </header>
        {children}
      </main>
    </div>
  );
}
