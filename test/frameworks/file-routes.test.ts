import { expectWiring } from "../support/expect-wiring";

const EMPTY = "<template><i /></template>";

describe("Vue Router", () => {
  it("lists nested and lazy pages", () =>
    expectWiring(
      {
        "Frame.vue": EMPTY,
        "Boat.vue": EMPTY,
        "router.ts": `
          import { createRouter } from "vue-router";
          import Frame from "./Frame.vue";
          createRouter({ routes: [
            { path: "/boats", component: Frame, children: [{ path: ":id", component: () => import("./Boat.vue") }] },
          ] });`,
      },
      ["page /boats -> Frame.vue::Frame", "page /boats/{id} -> Boat.vue::Boat [Frame.vue::Frame]"],
    ));
});

describe("Nuxt", () => {
  it("lists pages, server routes and hooks, and joins a fetch to its route", () =>
    expectWiring(
      {
        "nuxt.config.ts": "",
        "app/layouts/default.vue": EMPTY,
        "app/middleware/auth.ts": "export default defineNuxtRouteMiddleware(() => {});",
        "app/pages/boats.vue": EMPTY,
        "app/pages/boats/index.vue": EMPTY,
        "app/pages/boats/[id].vue": `
          <script setup>
          definePageMeta({ middleware: "auth" });
          await $fetch("/api/boats/7", { method: "POST" }); // => http:POST /api/boats/{id}
          </script>`,
        "server/api/boats/[id].post.ts": "export default defineEventHandler(() => 1);",
        "server/routes/feed.xml.ts": "export default defineEventHandler(() => 1);",
      },
      [
        "hook layouts -> app/layouts/default.vue::Default",
        "hook middleware -> app/middleware/auth.ts::default",
        "page /boats -> app/pages/boats/index.vue::Boats [app/pages/boats.vue::Boats]",
        "page /boats/{id} -> app/pages/boats/[id].vue::Id [app/pages/boats.vue::Boats, app/middleware/auth.ts::default]",
        "POST /api/boats/{id} -> server/api/boats/[id].post.ts::default",
        "ANY /feed.xml -> server/routes/feed.xml.ts::default",
      ],
    ));
});

describe("SvelteKit", () => {
  it("lists pages with their layouts and loaders, actions and endpoints", () =>
    expectWiring(
      {
        "package.json": '{"devDependencies": {"@sveltejs/kit": "2"}}',
        "src/routes/+layout.svelte": "<slot />",
        "src/routes/(app)/boats/[id=number]/+page.svelte": `
          <script>
          fetch("/api/tide"); // => http:GET /api/tide
          </script>`,
        "src/routes/(app)/boats/[id=number]/+page.server.ts": `
          export function load() {}
          export const actions = { default: () => {} };`,
        "src/routes/api/tide/+server.ts": "export function GET() {}",
      },
      [
        "hook layout -> src/routes/+layout.svelte::Layout",
        "page /boats/{id} -> src/routes/(app)/boats/[id=number]/+page.svelte::Page [src/routes/+layout.svelte::Layout, src/routes/(app)/boats/[id=number]/+page.server.ts::load]",
        "POST /boats/{id} -> src/routes/(app)/boats/[id=number]/+page.server.ts::actions.default",
        "GET /api/tide -> src/routes/api/tide/+server.ts::GET",
      ],
    ));
});

describe("Astro", () => {
  it("lists pages and endpoints", () =>
    expectWiring(
      {
        "package.json": '{"dependencies": {"astro": "5"}}',
        "src/pages/index.astro": "<i />",
        "src/pages/_part.astro": "<i />",
        "src/pages/log/[...slug].astro": "---\nexport function getStaticPaths() {}\n---\n",
        "src/pages/rss.xml.ts": "export function GET() {}",
      },
      [
        "page / -> src/pages/index.astro::Pages",
        "page /log/{slug} -> src/pages/log/[...slug].astro::Slug [src/pages/log/[...slug].astro::getStaticPaths]",
        "GET /rss.xml -> src/pages/rss.xml.ts::GET",
      ],
    ));
});

describe("Expo Router", () => {
  it("has a screen for each file, inside its layouts", () =>
    expectWiring(
      {
        "package.json": '{ "dependencies": { "expo-router": "*" } }',
        "src/app/_layout.tsx": "export default function Root() {}",
        "src/app/(tabs)/index.tsx": 'export { Home as default } from "../../home";',
        "src/app/boats/[id].ios.tsx": "export default function Boat() {}",
        "src/app/boats/count+api.ts": "export function GET() {}",
        "src/app/+not-found.tsx": "export default function Lost() {}",
        "src/home.tsx": "export function Home() {}",
      },
      [
        "GET /boats/count -> src/app/boats/count+api.ts::GET",
        "hook layout -> src/app/_layout.tsx::Root",
        "hook not-found -> src/app/+not-found.tsx::Lost",
        "page / -> src/home.tsx::Home [src/app/_layout.tsx::Root]",
        "page /boats/{id} -> src/app/boats/[id].ios.tsx::Boat [src/app/_layout.tsx::Root]",
      ],
    ));
});
