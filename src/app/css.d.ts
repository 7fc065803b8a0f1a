// The build bundles stylesheets that are imported for their effect.
declare module "*.css";
