export type Loader = HTMLScriptElement | HTMLLinkElement;

/**
 * Sends the URLs that a script gives to script and link elements through `redirect`, before the
 * browser sees them. Import maps cover neither.
 */
export function redirectLaterUrls(redirect: (element: Loader, url: string) => string): void {
  const { setAttribute } = Element.prototype;
  const redirected = new WeakSet<Loader>();

  for (const [{ prototype }, urlName] of [
    [HTMLScriptElement, "src"],
    [HTMLLinkElement, "href"],
  ] as const) {
    prototype.setAttribute = function (this: Loader, name: string, given: string): void {
      const value = name === urlName ? redirect(this, String(given)) : given;
      if (name === urlName && value !== String(given)) redirected.add(this);
      setAttribute.call(this, name, value);
      if (!redirected.has(this)) return;
      // The hash is that of another copy. Without CORS, a library's errors read "Script error."
      this.removeAttribute("integrity");
      setAttribute.call(this, "crossorigin", "");
    };
    for (const name of [urlName, "integrity"]) {
      Object.defineProperty(prototype, name, {
        set(this: Loader, value: string) {
          this.setAttribute(name, value);
        },
      });
    }
  }
}
