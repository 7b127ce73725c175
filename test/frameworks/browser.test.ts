import { expectCalls } from "../support/expect-calls";
import { expectWiring } from "../support/expect-wiring";

describe("React", () => {
  it("sees through wrappers, lazy imports and hooks", () =>
    expectCalls({
      "knob.tsx": `
        import { memo } from "react";
        function Knob() {}
        export function Dial() {}
        export default memo(Knob);`,
      "radio.tsx": `
        import React, { useCallback, useMemo } from "react";
        import Knob from "./knob";
        class Tuner { scan() {} }
        function mute() {}
        export function Radio() {
          const Late = React.lazy(() => import("./knob").then((m) => ({ default: m.Dial })));
          const quiet = useCallback(mute, []);
          const tuner = useMemo(() => new Tuner(), []);
          quiet(); // -> mute
          tuner.scan(); // -> Tuner.scan
          <Late />; // -> knob.tsx::Dial
          return <Knob />; // -> knob.tsx::Knob
        }`,
    }));

  it("gives a context's reader what its provider holds", () =>
    expectCalls({
      "auth.tsx": `
        import { createContext, useContext, useMemo } from "react";
        const Auth = createContext(null);
        const Other = createContext(null);
        function leave() {}
        function stay() {}
        export function Providers() {
          const value = useMemo(() => ({ logOut: leave }), []);
          return <Auth.Provider value={value}><Other.Provider value={{ logOut: stay }} /></Auth.Provider>;
        }
        const useAuth = () => useContext(Auth);
        export function Menu() {
          const { logOut } = useAuth();
          logOut(); // -> leave
        }`,
    }));
});

describe("TanStack", () => {
  it("finds routes in files and in code", () =>
    expectWiring(
      {
        "routes/_shell.tsx": `
          import { createFileRoute } from "@tanstack/react-router";
          function check() {}
          export const Route = createFileRoute("/_shell")({ beforeLoad: check });`,
        "routes/_shell/boat.tsx": `
          import { createFileRoute } from "@tanstack/react-router";
          function Boat() {}
          export const Route = createFileRoute("/_shell/boats/$id")({ component: Boat });`,
        "dock.tsx": "export function Dock() {}",
        "code.tsx": `
          import { createRoute, lazyRouteComponent } from "@tanstack/react-router";
          const docks = createRoute({ path: "docks" });
          createRoute({ getParentRoute: () => docks, path: "$id", component: lazyRouteComponent(() => import("./dock"), "Dock") });`,
      },
      [
        "page /boats/{id} -> routes/_shell/boat.tsx::Boat [routes/_shell.tsx::check]",
        "page /docks/{id} -> dock.tsx::Dock",
      ],
    ));

  it("runs a mutation's function where it is started", () =>
    expectWiring({
      "shelf.tsx": `
        import { useMutation } from "@tanstack/react-query";
        function remove() {}
        const useRemove = () => useMutation({ mutationFn: remove });
        export function Button() {
          const { mutate } = useRemove();
          mutate(); // => callback:remove
        }`,
    }));

  it("runs what a mutation's function calls, where that is written in place", () =>
    expectWiring({
      "shelf.tsx": `
        import { useMutation } from "@tanstack/react-query";
        function remove(id: number) {}
        export function Button() {
          const mutation = useMutation({ mutationFn: (id: number) => remove(id) });
          function onClick() {
            mutation.mutate(1); // => callback:remove
          }
        }`,
    }));
});

describe("stores", () => {
  it("zustand gives its actions to selectors, hooks and getState", () =>
    expectCalls({
      "cart.ts": `
        import { create } from "zustand";
        import { persist } from "zustand/middleware";
        export const useCart = create()(persist((set) => ({ add: () => set({}), clear() {} }), { name: "cart" }));`,
      "view.ts": `
        import { useCart } from "./cart";
        export function View() {
          const add = useCart((state) => state.add);
          const { clear } = useCart();
          add(); // -> cart.ts::useCart.add
          clear(); // -> cart.ts::useCart.clear
          useCart.getState().add(); // -> cart.ts::useCart.add
        }`,
    }));

  it("Redux Toolkit leads from an action to its reducers, and from a hook to its route", () =>
    expectWiring({
      "server.js": `require("express")().put("/api/boats/:id", () => {});`,
      "store.ts": `
        import { createAction, createSlice } from "@reduxjs/toolkit";
        import { createApi, fetchBaseQuery } from "@reduxjs/toolkit/query/react";
        export const reset = createAction("reset");
        function added() {}
        function emptied() {}
        const cart = createSlice({ reducers: { add: added }, extraReducers: (builder) => builder.addCase(reset, emptied) });
        export const { add } = cart.actions;
        const describe = (id) => ({ url: \`boats/\${id}\`, method: "PUT" });
        export const { useSaveBoatMutation } = createApi({
          baseQuery: fetchBaseQuery({ baseUrl: "/api" }),
          endpoints: (build) => ({ saveBoat: build.mutation({ query: describe }) }),
        });`,
      "view.ts": `
        import { add, reset, useSaveBoatMutation } from "./store";
        add(1); // => event:store.ts::added
        reset(); // => event:store.ts::emptied
        useSaveBoatMutation(); // => callback:store.ts::describe, http:PUT /api/boats/{id}`,
    }));
});

describe("Angular", () => {
  it("follows lazy routes, guards, injection and requests", () =>
    expectWiring(
      {
        "server.js": `require("express")().get("/api/boats", () => {});`,
        "boats.ts": `
          import { HttpClient } from "@angular/common/http";
          import { Component, inject, Injectable } from "@angular/core";
          @Injectable()
          export class Fleet {
            private http = inject(HttpClient);
            list() {
              return this.http.get("/boats"); // => ?http:GET /api/boats
            }
          }
          @Component({})
          export class Boats {
            constructor(fleet: Fleet) {} // => injection:Fleet
          }
          export const routes = [{ path: ":id", component: Boats }];`,
        "docks.ts": `
          import { NgModule } from "@angular/core";
          import { RouterModule } from "@angular/router";
          export class Dock {}
          @NgModule({ imports: [RouterModule.forChild([{ path: "new", component: Dock }])] })
          export class DockRouting {}
          @NgModule({ imports: [DockRouting] })
          export class DockModule {}`,
        "main.ts": `
          import { provideRouter } from "@angular/router";
          function check() {}
          provideRouter([
            { path: "boats", canActivate: [check], loadChildren: () => import("./boats").then((m) => m.routes) },
            { path: "docks", loadChildren: () => import("./docks").then((m) => m.DockModule) },
            { path: "", loadComponent: () => import("./boats").then((m) => m.Boats) },
          ]);`,
      },
      [
        "GET /api/boats -> in place",
        "page /boats/{id} -> boats.ts::Boats [main.ts::check]",
        "page /docks/new -> docks.ts::Dock",
        "page / -> boats.ts::Boats",
      ],
    ));

  it("knows what inject gives", () =>
    expectCalls({
      "boats.ts": `
        import { inject } from "@angular/core";
        class Fleet { list() {} }
        export class Boats {
          private fleet = inject(Fleet);
          show() {
            this.fleet.list(); // -> Fleet.list
          }
        }`,
    }));
});
