/** Spring: web mappings, beans, events, repositories and clients, in any language of the JVM that keeps annotations. */
import type { Call, Framework, Value, Wire } from "../framework";
import { HOLE } from "../../model/wiring";
import { textOr, VERBS } from "../support/paths";
import { addController, addDeclaredRequests, requestTemplate } from "./mappings";
import { repositories } from "./repositories";
import { addReturnedViews, addViews, modelAttributes } from "./views";

const SPRING = "org.springframework.**";
const STEREOTYPE = `${SPRING}.{Component,Service,Repository,Controller,RestController,Configuration,ControllerAdvice,RestControllerAdvice,SpringBootApplication}`;
const TEMPLATE = `${SPRING}.{RestTemplate,TestRestTemplate,RestOperations}()`;

export const spring: Framework = {
  name: "spring",
  title: "Spring",
  family: "jvm",
  packages: ["org.springframework"],
  annotations: {
    [STEREOTYPE](annotation, type, wire) {
      if (annotation.name.endsWith("Controller")) addController(type, wire);
      if (annotation.name === "Controller") addReturnedViews(type, wire);
      if (annotation.name === "SpringBootApplication") wire.entry("main", type.member("main"));
      provideBean(type, type, wire);
      wire.link("injection", type.member("constructor"), { from: type });
      const fields = type.members.filter(({ kind }) => kind === "variable");
      injectInto(type, [...fields, ...type.member("constructor").parameters], wire);
    },
    [`${SPRING}.Bean`](_, method, wire) {
      wire.entry("hook", method, "bean");
      provideBean(method.type.each[0] ?? method.held, method, wire);
      injectInto(method, method.parameters, wire);
    },
    [`${SPRING}.{EventListener,TransactionalEventListener,ApplicationModuleListener}`](annotation, method, wire) {
      const named = annotation.arg(0, "value", "classes").items;
      addListener(
        method,
        named.length > 0 ? named : method.parameters.slice(0, 1).flatMap(({ type }) => type.each.slice(0, 1)),
        wire,
      );
    },
    [`${SPRING}.{KafkaListener,RabbitListener,JmsListener,MessageMapping,QueryMapping,MutationMapping,SchemaMapping}`]:
      (annotation, method, wire) =>
        wire.entry("listener", method, annotation.arg(0, "topics", "queues", "destination").items[0]?.text),
    "com.netflix.graphql.dgs.{DgsData,DgsQuery,DgsMutation,DgsSubscription}": (_, method, wire) =>
      wire.entry("listener", method),
    [`${SPRING}.Scheduled`]: (_, method, wire) => wire.entry("task", method),
    [`{${SPRING}.{ExceptionHandler,InitBinder,ModelAttribute},{jakarta,javax}.annotation.{PostConstruct,PreDestroy}}`]:
      (_, method, wire) => wire.entry("hook", method),
    [`${SPRING}.FeignClient`]: (annotation, type, wire) =>
      addDeclaredRequests(type, HOLE + textOr(annotation.arg("path"), ""), wire),
  },
  subclasses: {
    [`${SPRING}.ApplicationListener`]: (type, wire) =>
      addListener(type.member("onApplicationEvent"), type.baseArguments, wire),
    [`${SPRING}.{CommandLineRunner,ApplicationRunner}`]: (type, wire) => wire.entry("main", type.member("run")),
    "org.springframework.data.**.*Repository": (type, wire) => provideBean(type, type, wire),
  },
  calls: {
    [`${SPRING}.{ModelAndView,setViewName}`]: (call, wire) => addViews(call.arg(0), wire),
    "<any>.{publishEvent,registerEvent}"(call, wire) {
      for (const { id } of call.arg(0).definitions.flatMap(({ lineage }) => lineage)) if (id) wire.consume("event", id);
    },
    [`${SPRING}.{MockMvcRequestBuilders,RestDocumentationRequestBuilders}.{${VERBS},multipart}`]: (call, wire) =>
      requestTemplate(call.name === "multipart" ? "POST" : call.name, call.arg(0), wire),
    [`${TEMPLATE}.{getForObject,getForEntity,postForObject,postForEntity,postForLocation,patchForObject,put,delete}`]: (
      call,
      wire,
    ) => requestTemplate(call.name.replace(/For.*/, ""), call.arg(0), wire),
    [`${TEMPLATE}.exchange`]: (call, wire) => requestTemplate(methodNamed(call), call.arg(0), wire),
    [`${SPRING}.{WebTestClient,WebClient,RestClient,MockMvcTester}**.${VERBS}().uri`]: (call, wire) =>
      requestTemplate(call.receiver.name, call.arg(0), wire),
    [`io.restassured.**.${VERBS}`]: (call, wire) => requestTemplate(call.name, call.arg(0), wire),
  },
  summary: { ...repositories, supplied: modelAttributes },
};

function methodNamed(call: Call): string | undefined {
  return call.arg(1).is("**.HttpMethod.*") ? call.arg(1).name : undefined;
}

/** A bean is asked for by any of its types. */
function provideBean(type: Value, provider: Value, wire: Wire): void {
  for (const { id } of type.lineage) if (id) wire.provide("injection", id, provider);
}

/** Only what some bean provides is joined, so a field needs no look at how it is filled. */
function injectInto(receiver: Value, slots: Value[], wire: Wire): void {
  for (const { id } of slots.flatMap(({ type }) => type.definitions))
    if (id) wire.consume("injection", id, "references", receiver);
}

function addListener(method: Value, events: Value[], wire: Wire): void {
  wire.entry("listener", method, events[0]?.name);
  for (const { id } of events) if (id) wire.provide("event", id, method);
}
