// esbuild writes an imported style sheet beside the page's script.
declare module "*.css";
