import type { Call, Finder, Value } from "../../frameworks/framework";
import { Topic } from "../incremental/keys";
import { classNamed, extending, keywordGiven, NO_NAME } from "../mentions";
import type { Entity, Unit } from "../program/unit";
import { CallView } from "./call-view";
import type { Reader } from "./reader";
import { ValueView } from "./value-view";

/** Searches the project for a rule. What it finds comes in the order of the files' paths. */
export class ProjectFinder implements Finder {
  constructor(
    protected readonly reader: Reader,
    protected readonly unit: Unit,
  ) {}

  module(specifier: string): Value {
    return new ValueView(this.reader, specifier === "" ? [] : this.reader.module(specifier, this.unit));
  }

  modulesNamed(fileName: string): Value[] {
    const { program } = this.reader.flow;
    return this.viewsOf(program.tree.filesNamed(fileName).flatMap((path) => program.unit(path)?.module ?? []));
  }

  manifestsNamed(fileName: string): [string, string][] {
    const { tree } = this.reader.flow.program;
    return tree.filesNamed(fileName).flatMap((path): [string, string][] => {
      const text = tree.manifestText(path);
      return text === undefined ? [] : [[path, text]];
    });
  }

  classesNamed(name: string): Value[] {
    return this.viewsOf(this.reader.flow.program.entitiesMentioning(Topic.Class, classNamed(name), this.unit));
  }

  classesExtending(name: string): Value[] {
    return this.viewsOf(this.reader.flow.program.entitiesMentioning(Topic.Class, extending(name), this.unit));
  }

  callsWith(keyword: string, text: string): Call[] {
    const { reader } = this;
    return this.mentioning(
      Topic.Keyword,
      keywordGiven(keyword, text),
      (unit, index) => new CallView(reader, reader.invocation(index, { unit, level: 0 })),
    );
  }

  callsNaming(text: string): Call[] {
    return this.callsWith(NO_NAME, text);
  }

  variablesHolding(text: string): Value[] {
    return this.viewsOf(
      this.reader.flow.program.entitiesMentioning(Topic.Class, keywordGiven(NO_NAME, text), this.unit),
    );
  }

  methodsNamed(name: string): Value[] {
    return this.viewsOf(this.reader.flow.program.entitiesMentioning(Topic.MethodDeclared, name, this.unit));
  }

  callsNamed(name: string): Call[] {
    const { reader } = this;
    return this.mentioning(
      Topic.Called,
      name,
      (unit, index) => new CallView(reader, reader.invocation(index, { unit, level: 0 })),
    );
  }

  storesInto(name: string): [Value, Value][] {
    return this.mentioning(Topic.Stored, name, (unit, index) => {
      const { of, value } = unit.facts.stores[index]!;
      return [
        ValueView.written(this.reader, of, { unit, level: 0 }),
        ValueView.written(this.reader, value, { unit, level: 0 }),
      ];
    });
  }

  private mentioning<T>(
    topic: Topic.Called | Topic.Keyword | Topic.Stored,
    name: string,
    present: (unit: Unit, index: number) => T,
  ): T[] {
    const { program } = this.reader.flow;
    return (program.pathsMentioning(topic, name, this.unit) ?? []).sort().flatMap((path) => {
      const unit = program.unit(path)!;
      return unit.mentioning(topic, name).map((index) => present(unit, index));
    });
  }

  private viewsOf(entities: Entity[]): Value[] {
    for (const entity of entities) this.reader.flow.program.readShape(entity);
    return entities.map((entity) => new ValueView(this.reader, [{ is: "definition", entity }]));
  }
}
