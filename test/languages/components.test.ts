import assert from "node:assert/strict";
import { extractFacts } from "../../src/languages/extract-facts";
import { expectCalls } from "../support/expect-calls";
import { dedent } from "../support/resolve-files";

const HARBOUR = `
  export class Boat { moor() {} sail() {} }
  export function knots(speed: number) { return speed; }
  export function fleet(): Boat[] { return []; }
  export async function load(): Promise<Boat> { return new Boat(); }`;

async function hashes(path: string, text: string) {
  const { declarations } = await extractFacts(path, text);
  return Object.fromEntries(
    declarations.flatMap(({ symbol }) => (symbol ? [[symbol.qualifiedName, symbol.hash]] : [])),
  );
}

describe("Vue components", () => {
  it("resolves the script, and the tags, handlers and expressions of the markup", () =>
    expectCalls({
      "harbour.ts": HARBOUR,
      "BoatCard.vue": `
        <script setup lang="ts">
        import type { Boat } from "./harbour";
        const props = defineProps<{ boat: Boat }>();
        props.boat.moor(); // -> harbour.ts::Boat.moor
        function close() {}
        defineExpose({ close });
        </script>
        <template>
          <p @click="boat.sail()" /> // -> harbour.ts::Boat.sail
          <slot name="foot" :shut="close" />
          <BoatCard /> // -> BoatCard
        </template>`,
      "Dock.vue": `
        <template>
          <boat-card v-for="(each, at) in boats" :key="at" :boat="each"> // -> BoatCard.vue::BoatCard
            {{ knots(1 < 2 ? 3 : 4) }} // -> harbour.ts::knots
            <a @click.prevent="leave" /> // -> leave
            <a v-if="each &amp;&amp; each.moor()" /> // -> harbour.ts::Boat.moor
            <template #foot="{ shut }">
              <a @click="shut(); first.sail()" /> // -> BoatCard.vue::close, harbour.ts::Boat.sail
            </template>
            <!-- {{ knots(1) }} --> // -> no site
            <code v-pre>{{ knots(1) }}</code> // -> no site
            <v-btn /> // -> external
          </boat-card>
        </template>
        <script setup lang="ts">
        import { computed, ref } from "vue";
        import BoatCard from "./BoatCard.vue";
        import { type Boat, fleet, knots } from "./harbour";
        const boats = ref<Boat[]>([]);
        const first = computed(() => fleet()[0]);
        const card = ref<InstanceType<typeof BoatCard>>();
        function leave() {
          first.value.moor(); // -> harbour.ts::Boat.moor
          card.value?.close(); // -> BoatCard.vue::close
        }
        </script>`,
    }));

  it("gives `this` and the markup the members of the options", () =>
    expectCalls({
      "harbour.ts": HARBOUR,
      "Flag.vue": "<template><i /></template>",
      "Dock.vue": `
        <template>
          <pennant /> // -> Flag.vue::Flag
          <a @click="leave">{{ count }}</a> // -> default.leave, default.count
        </template>
        <script>
        import Flag from "./Flag.vue";
        export default {
          components: { Pennant: Flag },
          computed: { count() { return 1; } },
          methods: {
            leave() { return this.count; }, // -> default.count
          },
          mounted() {
            this.leave(); // -> default.leave
          },
        };
        </script>`,
    }));

  it("finds what Nuxt imports unasked, and what an application registers", () =>
    expectCalls({
      "site/nuxt.config.ts": "",
      "site/composables/boats.ts": "export function useBoats() {}",
      "site/composables/use-tide.ts": "export default function () {}",
      "site/lib/other.ts": "export function unoffered() {}",
      "site/server/utils/db.ts": "export function query() {}",
      "site/components/boat/Card.vue": "<template><i /></template>",
      "site/components/boat/BoatList.vue": "<template><i /></template>",
      "site/pages/index.vue": `
        <script setup>
        import { unoffered as named } from "~/lib/other";
        useBoats(); // -> site/composables/boats.ts::useBoats
        useTide(); // -> site/composables/use-tide.ts::default
        unoffered(); // -> unresolved
        query(); // -> unresolved
        named(); // -> site/lib/other.ts::unoffered
        </script>
        <template>
          <LazyBoatCard /> // -> site/components/boat/Card.vue::Card
          <boat-list /> // -> site/components/boat/BoatList.vue::BoatList
        </template>`,
      "app/main.ts": `import Knob from "./Knob.vue"; app.component("x-knob", Knob);`,
      "app/Knob.vue": "<template><i /></template>",
      "app/Panel.vue": `
        <template>
          <XKnob /> // -> app/Knob.vue::Knob
          <i @click="useBoats()" /> // -> unresolved
        </template>`,
    }));

  it("follows both kinds of Pinia store", () =>
    expectCalls({
      "stores.ts": `
        import { defineStore } from "pinia";
        export const useTide = defineStore("tide", () => { function rise() {} return { rise }; });
        export const useWind = defineStore("wind", { state: () => ({ speed: 0 }), actions: { blow() {} } });`,
      "Dock.vue": `
        <script setup>
        import { useTide, useWind } from "./stores";
        const [tide, wind] = [useTide(), useWind()];
        </script>
        <template>
          <a @click="tide.rise" /> // -> stores.ts::useTide.rise
          <a @click="wind.blow()" /> // -> stores.ts::blow
        </template>`,
    }));

  it("puts each site at its line and column, as code of the component", async () => {
    const text = `<template>\n  <my-tag :a="one()" />\n</template>\n<script setup>\n  const b = two();\n</script>\n`;
    const { sites, declarations } = await extractFacts("ui/tide-table/index.vue", text);
    const calls = sites.filter(({ kind }) => kind === "call");
    assert.deepEqual(
      calls.map(({ name, line, column, owner }) => `${declarations[owner].name} ${name} ${line}:${column}`),
      ["TideTable two 5:12", "TideTable MyTag 2:3", "TideTable one 2:14"],
    );
  });

  it("changes the hash of what an edit is in, and of nothing else", async () => {
    const text =
      "<script setup>\nfunction f() { g(); }\n</script>\n<template><p>Hi</p></template>\n<style>p {}</style>";
    const before = await hashes("A.vue", text);
    const changed = async (from: string, to: string) =>
      Object.entries(await hashes("A.vue", text.replace(from, to))).flatMap(([name, hash]) =>
        hash === before[name] ? [] : name,
      );
    assert.deepEqual(await changed("Hi", "Ho"), ["A"]);
    assert.deepEqual(await changed("g()", "h()"), ["f"]);
    assert.deepEqual(await changed("p {}", "a {}"), [""]);
    assert.deepEqual(await changed("function", "\n// Why.\nfunction"), []);
  });

  it("keeps the rest where one expression is broken, and says where", async () => {
    const { sites, errorLine } = await extractFacts("A.vue", `<template>\n<a :b="one(" />\n{{ two() }}</template>`);
    assert.equal(errorLine, 2);
    assert.deepEqual(
      sites.flatMap(({ name }) => name ?? []),
      ["two"],
    );
  });
});

describe("Svelte components", () => {
  it("resolves blocks, directives, snippets and stores", async () => {
    const dock = `
      <script lang="ts">
        import { writable } from "svelte/store";
        import Card from "$lib/Card.svelte";
        import { Boat, fleet, knots, load } from "./harbour";
        let boats = $state(fleet());
        const chosen = writable(new Boat());
        function leave() {}
      </script>
      {#each boats as boat, at (boat)}
        <Card {boat} on:close={leave} title="At {knots(at)}" /> // -> src/lib/Card.svelte::Card, leave, src/harbour.ts::knots
        <a onclick={() => boat.moor()}>it's {"}"}</a> // -> src/harbour.ts::Boat.moor
      {:else}
        <p use:leave class:on={$chosen.sail()} /> // -> leave, src/harbour.ts::Boat.sail
      {/each}
      {#await load() then boat}
        {@const same = boat}
        {#if same.sail()}{:else if same.moor()}{/if} // -> src/harbour.ts::Boat.sail, src/harbour.ts::Boat.moor
      {:catch error}
      {/await}
      {#snippet row(boat: Boat)}
        {boat.moor()} // -> src/harbour.ts::Boat.moor
      {/snippet}
      {@render row(boats[0])}
      <style>p { color: red }</style>`;
    await expectCalls({
      "package.json": '{"devDependencies": {"@sveltejs/kit": "2"}}',
      "src/harbour.ts": HARBOUR,
      "src/lib/Card.svelte": "<i />",
      "src/Dock.svelte": dock,
    });
    assert.equal((await extractFacts("Dock.svelte", dedent(dock))).errorLine, undefined);
  });
});

describe("Astro components", () => {
  it("resolves the front matter, markup inside expressions, and the browser's scripts", async () => {
    const dock = `
      ---
      import Card from "./Card.astro";
      import { type Boat, fleet } from "./harbour";
      interface Props { first: Boat }
      const { first } = Astro.props;
      first.moor(); // -> harbour.ts::Boat.moor
      ---
      {fleet().map((boat) => (
        <li>it's<br><Card speed={boat.sail()} /></li> // -> Card.astro::Card, harbour.ts::Boat.sail
      ))}
      {1 < 2 && <><Card /></>} // -> Card.astro::Card
      <script>
        import { knots } from "./harbour";
        knots(1); // -> harbour.ts::knots
      </script>`;
    await expectCalls({ "harbour.ts": HARBOUR, "Card.astro": "<i />", "Dock.astro": dock });
    assert.equal((await extractFacts("Dock.astro", dedent(dock))).errorLine, undefined);
  });
});
