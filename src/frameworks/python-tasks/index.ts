/** Celery and huey: a decorator makes a function a task, and a method that it gains queues it. */
import type { Call, Framework, Value, Wire } from "../framework";
import { dottedNamesOf } from "../support/python";

const CELERY_APP = "celery.**.{Celery(),current_app}";
const CELERY_TASK = `{celery.**.shared_task,${CELERY_APP}.task}`;
const HUEY_TASK = "huey.**.{,db_}{,periodic_}task";
const TASK_MAKERS = ["task", "shared_task", "db_task", "periodic_task", "db_periodic_task"];

export const celery: Framework = {
  name: "celery",
  title: "Celery",
  family: "python",
  packages: ["celery"],
  annotations: {
    [CELERY_TASK]: addTask,
    "celery.**.{signals.*,on_after_configure,on_after_finalize}.connect": (call, listener, wire) =>
      wire.entry("listener", listener, call.receiver.name),
  },
  calls: {
    [`${CELERY_TASK}().{delay,delay_on_commit,apply_async,apply,s,si,signature,map,starmap,chunks}`]: queue,
    "<any>.{delay,apply_async}"(call, wire) {
      if (isWrappedTask(call.receiver, CELERY_TASK)) queue(call, wire);
    },
    [`{${CELERY_APP}.send_task,celery.**.signature}`](call, wire) {
      for (const name of call.arg(0, "name").texts) wire.consume("task", name);
    },
  },
  file: (module, wire) => addWrappedTasks(module, CELERY_TASK, wire),
  subclasses: {
    "celery.**.Task": (type, wire) => wire.entry("task", type.own("run"), type.own("name").text ?? type.name),
  },
};

export const huey: Framework = {
  name: "huey",
  title: "huey",
  family: "python",
  packages: ["huey"],
  annotations: {
    [HUEY_TASK]: addTask,
    "huey.**.{signal,on_startup,on_shutdown,pre_execute,post_execute}": (call, hook, wire) =>
      wire.entry("hook", hook, call.name),
  },
  calls: { [`${HUEY_TASK}().{schedule,s,map,call_local}`]: queue },
  file: (module, wire) => addWrappedTasks(module, HUEY_TASK, wire),
};

function addTask(decorator: Call, task: Value, wire: Wire): void {
  const given = decorator.arg("name").text;
  wire.entry("task", task, given ?? task.name);
  for (const name of given ? [given] : dottedNamesOf(task.file).map((module) => `${module}.${task.name}`))
    wire.provide("task", name, task);
}

function addWrappedTasks(module: Value, pattern: string, wire: Wire): void {
  for (const task of module.members) if (isWrappedTask(task, pattern)) wire.entry("task", task, task.name);
}

/** Whether a decorator of the project's own, or the one that this returns, makes the function a task. */
function isWrappedTask(candidate: Value, pattern: string): boolean {
  return (candidate.kind === "function" ? candidate.annotations() : [])
    .flatMap(({ callee }) => (callee.kind === "function" ? [callee, callee.held] : []))
    .some((decorator) => decorator.callsInside(...TASK_MAKERS).some(({ callee }) => callee.is(pattern)));
}

function queue(call: Call, wire: Wire): void {
  wire.link("task", call.receiver);
}
