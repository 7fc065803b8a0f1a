import { signal } from "@preact/signals";
import type { AnchorHTMLAttributes, ComponentChildren } from "preact";

/** A new object for each navigation, even to the same path. */
export const route = signal({ path: location.pathname });

export function navigate(path: string): void {
  if (path !== location.pathname) history.pushState(null, "", path);
  route.value = { path };
}

addEventListener("popstate", () => {
  route.value = { path: location.pathname };
});

export const conversationPath = (id: string) => `/c/${id}`;

export const conversationAt = (path: string) => /^\/c\/([^/]+)/.exec(path)?.[1];

type Props = Pick<AnchorHTMLAttributes, "class" | "title" | "aria-current" | "aria-label"> & {
  href: string;
  children: ComponentChildren;
};

/** A link within the app. A modified click is left to the browser, which opens a tab. */
export function Link({ href, children, ...rest }: Props) {
  const follow = (event: MouseEvent) => {
    if (event.metaKey || event.ctrlKey || event.shiftKey || event.altKey) return;
    event.preventDefault();
    navigate(href);
  };
  return (
    <a href={href} onClick={follow} {...rest}>
      {children}
    </a>
  );
}
