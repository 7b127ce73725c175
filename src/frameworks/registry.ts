import { attrs } from "./attrs";
import { angular } from "./angular";
import { click } from "./click";
import { django } from "./django";
import { express } from "./express";
import { fastapi } from "./fastapi";
import { fastify, fastifyAutoload } from "./fastify";
import { flask } from "./flask";
import type { Framework } from "./framework";
import { hono } from "./hono";
import { axios, browserTests, fetchClient, generatedClients, swr, testClients } from "./javascript-clients";
import { nest } from "./nest";
import { next } from "./next";
import { pydantic } from "./pydantic";
import { pytest } from "./pytest";
import { pythonClients } from "./python-clients";
import { pythonScripts } from "./python-scripts";
import { celery, huey } from "./python-tasks";
import { react } from "./react";
import { reactRouter } from "./react-router";
import { redux } from "./redux";
import { sqlalchemy } from "./sqlalchemy";
import { tanstackQuery, tanstackRouter } from "./tanstack";
import { trpc } from "./trpc";
import { zustand } from "./zustand";

export const FRAMEWORKS: readonly Framework[] = [
  angular,
  axios,
  browserTests,
  attrs,
  celery,
  click,
  django,
  express,
  fastapi,
  fastify,
  fastifyAutoload,
  fetchClient,
  flask,
  generatedClients,
  hono,
  huey,
  nest,
  next,
  pydantic,
  pytest,
  pythonClients,
  pythonScripts,
  react,
  reactRouter,
  redux,
  sqlalchemy,
  swr,
  tanstackQuery,
  tanstackRouter,
  testClients,
  trpc,
  zustand,
];
