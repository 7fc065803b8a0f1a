// scripts/build/components.ts lists the files of `catalog/` in these, by component name.
declare module "*/component-definitions.js" {
  const definitions: Map<string, import("./component.ts").Component>;
  export default definitions;
}

declare module "*/component-views.js" {
  const views: Map<string, import("./component.ts").View>;
  export default views;
}
