import { expectWiring } from "../support/expect-wiring";

const dependingOn = (name: string, version = "*") => ({
  "package.json": JSON.stringify({ devDependencies: { [name]: version } }),
  "app/root.tsx": 'import "react-router";\nexport default function App() {}',
});
/** A component for each name below `app/routes`. */
const pages = (components: Record<string, string>) =>
  Object.fromEntries(
    Object.entries(components).map(([stem, name]) => [
      `app/routes/${stem}.tsx`,
      `export default function ${name}() {}`,
    ]),
  );
const APP = "app/root.tsx::App";

describe("React Router", () => {
  it("reads objects and elements, lazy ones too, and keeps pages apart from requests", () =>
    expectWiring(
      {
        "boat.tsx": "export function loader() {}\nexport function Component() {}",
        "dock.tsx": "export default function Dock() {}",
        "app.tsx": `
          import { lazy } from "react";
          import { createBrowserRouter, Route, Routes } from "react-router-dom";
          const Dock = lazy(() => import("./dock"));
          function Shell() {}
          function Gate() {}
          function Home() {}
          createBrowserRouter([
            { path: "/", element: <Shell />, children: [
              { index: true, element: <Gate><Home /></Gate> },
              { path: "boats/:id", lazy: () => import("./boat") },
            ] },
          ]);
          <Routes><Route path="/docks" element={<Shell />}><Route path=":id" element={<Dock />} /></Route></Routes>;
          const Help = () => <Routes><Route path="faq" element={<Home />} /></Routes>;
          <Route path="/help/*" element={<Help />} />;
          fetch("/boats/1"); // => nothing`,
        "app.spec.ts": `
          import { test } from "@playwright/test";
          test("shows", ({ page }) =>
            page.goto("/boats/1")); // => http:GET /boats/{id}`,
      },
      [
        "page / -> app.tsx::Home [app.tsx::Shell, app.tsx::Gate]",
        "page /boats/{id} -> boat.tsx::Component [app.tsx::Shell, boat.tsx::loader]",
        "page /docks/{id} -> app.tsx::Dock [app.tsx::Shell]",
        "page /help/{rest} -> app.tsx::Help",
        "page /help/faq -> app.tsx::Home",
      ],
    ));

  it("reads the list of its framework mode", () =>
    expectWiring(
      {
        "app/boat.tsx": "export default function Boat() {}",
        "app/up.ts": "export function loader() {}",
        "app/routes.ts": `
          import { index, prefix, route } from "@react-router/dev/routes";
          export default [route("up", "up.ts"), ...prefix("boats", [index("./boat.tsx")])];`,
      },
      ["GET /up -> app/up.ts::loader", "page /boats -> app/boat.tsx::Boat"],
    ));

  it("reads flat names, with their layouts", () =>
    expectWiring(
      {
        ...dependingOn("@react-router/fs-routes"),
        ...pages({
          _index: "Home",
          "boats/route": "Boats",
          "boats/row": "Row",
          "boats.$id": "Boat",
          "boats_.new": "New",
          _shell: "Shell",
          "_shell.($lang).files.$": "File",
        }),
        "app/routes/map[.]xml.ts": "export function loader() {}",
        "app/routes/mail.server.ts": "export function loader() {}",
      },
      [
        "GET /map.xml -> app/routes/map[.]xml.ts::loader",
        "hook layout -> app/routes/_shell.tsx::Shell",
        `page / -> app/routes/_index.tsx::Home [${APP}]`,
        `page /boats -> app/routes/boats/route.tsx::Boats [${APP}]`,
        `page /boats/{id} -> app/routes/boats.$id.tsx::Boat [${APP}, app/routes/boats/route.tsx::Boats]`,
        `page /boats/new -> app/routes/boats_.new.tsx::New [${APP}]`,
        `page /{lang}/files/{rest} -> app/routes/_shell.($lang).files.$.tsx::File [${APP}, app/routes/_shell.tsx::Shell]`,
      ],
    ));

  for (const [name, version, layout, index, beside] of [
    ["remix-flat-routes", "*", "boats+/_layout", "boats+/index", "boats+/parts/row"],
    ["react-router-auto-routes", "*", "boats/_layout", "boats/index", "boats/+parts/row"],
    ["@remix-run/dev", "^1.19.0", "boats", "boats/index", "boats/row.test"],
  ] as const)
    it(`reads the folders of ${name} ${version}`, () =>
      expectWiring(
        { ...dependingOn(name, version), ...pages({ [layout]: "Boats", [index]: "List", [beside]: "Row" }) },
        [
          `hook layout -> app/routes/${layout}.tsx::Boats`,
          `page /boats -> app/routes/${index}.tsx::List [${APP}, app/routes/${layout}.tsx::Boats]`,
        ],
      ));

  it("takes no file for a route where no package lists them", () =>
    expectWiring({ ...dependingOn("react-router"), ...pages({ boats: "Boats" }) }, []));

  it("leads from forms and fetchers to actions, and knows a module's other exports", () =>
    expectWiring(
      {
        ...dependingOn("@remix-run/dev", "^2.0.0"),
        "app/routes/leave.ts": "export function action() {}",
        "app/routes/count.ts": "export function loader() {}",
        "app/routes/boat.tsx": `
          import { Form, useFetcher } from "@remix-run/react";
          export function loader() {}
          export function action() {}
          export function meta() {}
          export default function Boat() {
            const fetcher = useFetcher();
            fetcher.load("/count"); // => http:GET /count
            fetcher.submit({}, { method: "delete", action: "/leave" }); // => http:ANY /leave
            <fetcher.Form method="post" action="/boat" />; // => http:POST /boat
            <Form method="get" />; // => nothing
            return <Form method="post" />; // => http:action
          }`,
      },
      [
        "ANY /leave -> app/routes/leave.ts::action",
        "GET /count -> app/routes/count.ts::loader",
        "POST /boat -> app/routes/boat.tsx::action",
        "hook meta -> app/routes/boat.tsx::meta",
        `page /boat -> app/routes/boat.tsx::Boat [${APP}, app/routes/boat.tsx::loader]`,
      ],
    ));
});
