/** JSON that cannot close the tag around it, or open another. */
export function inertJson(value: unknown): string {
  return JSON.stringify(value).replaceAll("<", "\\u003c");
}

/** Sets untrusted data apart from our own words to the model. */
export function quoteData(tag: string, data: unknown): string {
  return `<${tag}>${inertJson(data)}</${tag}>`;
}
