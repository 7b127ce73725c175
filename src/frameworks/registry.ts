import { attrs } from "./attrs";
import { angular } from "./angular";
import { aspnet } from "./aspnet";
import { astro } from "./astro";
import { axum } from "./axum";
import { click } from "./click";
import { django } from "./django";
import { expoRouter } from "./expo";
import { express } from "./express";
import { fastapi } from "./fastapi";
import { fastify, fastifyAutoload } from "./fastify";
import { flask } from "./flask";
import type { Framework } from "./framework";
import { chi, echo, gin, gorilla, netHttp } from "./go-http";
import { hono } from "./hono";
import {
  axios,
  browserTests,
  fetchClient,
  generatedClients,
  swr,
  testClients,
  unknownClients,
} from "./javascript-clients";
import { koa } from "./koa";
import { laravel } from "./laravel";
import { nest } from "./nest";
import { next } from "./next";
import { nuxt } from "./nuxt";
import { prisma } from "./prisma";
import { programs } from "./programs";
import { pydantic } from "./pydantic";
import { pytest } from "./pytest";
import { pythonClients } from "./python-clients";
import { pythonPlugins } from "./python-plugins";
import { pythonScripts } from "./python-scripts";
import { celery, huey } from "./python-tasks";
import { pythonTemplates } from "./python-templates";
import { rails } from "./rails";
import { react } from "./react";
import { reactRouter } from "./react-router";
import { redux } from "./redux";
import { spring } from "./spring";
import { sqlalchemy } from "./sqlalchemy";
import { svelte } from "./svelte";
import { tanstackQuery, tanstackRouter } from "./tanstack";
import { trpc } from "./trpc";
import { vue, vueRouter } from "./vue";
import { zustand } from "./zustand";

export const FRAMEWORKS: readonly Framework[] = [
  angular,
  aspnet,
  astro,
  axios,
  axum,
  browserTests,
  attrs,
  celery,
  chi,
  click,
  django,
  echo,
  expoRouter,
  express,
  fastapi,
  fastify,
  fastifyAutoload,
  fetchClient,
  flask,
  generatedClients,
  gin,
  gorilla,
  hono,
  huey,
  koa,
  laravel,
  nest,
  netHttp,
  next,
  nuxt,
  prisma,
  ...programs,
  pydantic,
  pytest,
  pythonClients,
  pythonPlugins,
  pythonScripts,
  pythonTemplates,
  rails,
  react,
  reactRouter,
  redux,
  spring,
  sqlalchemy,
  svelte,
  swr,
  tanstackQuery,
  tanstackRouter,
  testClients,
  trpc,
  unknownClients,
  vue,
  vueRouter,
  zustand,
];

export const MIGRATIONS = FRAMEWORKS.flatMap(({ migrations }) => migrations ?? []);

/** Its models are those of an earlier day. */
export function isMigration(path: string): boolean {
  return MIGRATIONS.some((each) => each.isMigration(path));
}
