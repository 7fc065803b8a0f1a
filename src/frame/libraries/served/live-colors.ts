import { rgbOf } from "../../srgb.ts";
import { needsCss, vitrine } from "./frame.ts";

/**
 * How each colour of the present theme was made. Chart.js copies its options on every update, so a
 * colour is known by its value, not by its place.
 */
let recipes = kitRecipes();
/** Asking CSS costs a style pass, and a chart may name one colour for each of its points. */
const resolved = new Map<string, string>();

/** A colour that `switchColors` will make afresh, wherever it has been put. */
export function live(recipe: () => string): string {
  const css = recipe();
  const color = resolved.get(css) ?? rgbOf(css);
  resolved.set(css, color);
  if (!recipes.has(color)) recipes.set(color, recipe);
  return color;
}

/** How to make a colour afresh. One that is not the theme's stays as it is. */
export function recipeOf(color: string): () => string {
  return recipes.get(color) ?? (() => color);
}

/** Replaces the colours in a tree of settings that a canvas cannot read, such as `var(--x)`. */
export function resolveColors(settings: object): void {
  replaceStrings(settings, (text) => (needsCss(text) ? live(() => text) : text));
}

/** Replaces the last theme's colours with the present one's. */
export function switchColors(...trees: object[]): void {
  const last = recipes;
  recipes = kitRecipes();
  resolved.clear();
  const seen = new Set();
  const afresh = (text: string): string => {
    const recipe = last.get(text);
    return recipe ? live(recipe) : text;
  };
  for (const tree of trees) replaceStrings(tree, afresh, seen);
}

/** For what a widget takes from `vitrine.colors`. White is more likely its own choice. */
function kitRecipes(): Map<string, () => string> {
  const found = new Map<string, () => string>();
  for (const [name, color] of Object.entries(vitrine.colors)) {
    if (typeof color === "string") found.set(color, () => Reflect.get(vitrine.colors, name));
  }
  found.delete("#ffffff");
  return found;
}

function replaceStrings(tree: object, replace: (text: string) => string, seen = new Set()): void {
  if (seen.has(tree)) return;
  seen.add(tree);
  // Descriptors, because a getter stands for another setting, which is replaced in its own place.
  for (const [key, { value }] of Object.entries(Object.getOwnPropertyDescriptors(tree))) {
    if (typeof value === "string") Reflect.set(tree, key, replace(value));
    else if (key !== "data" && isPlain(value)) replaceStrings(value, replace, seen);
  }
}

function isPlain(value: unknown): value is object {
  if (typeof value !== "object" || value === null) return false;
  return Array.isArray(value) || [null, Object.prototype].includes(Object.getPrototypeOf(value));
}
