// scripts/build/components.ts lists the files of the catalog in these, by component name.
declare module "*/component-definitions.js" {
  const definitions: Map<string, import("./components/component.ts").Component>;
  export default definitions;
}

declare module "*/component-views.js" {
  const views: Map<string, import("./components/component.ts").View>;
  export default views;
}
