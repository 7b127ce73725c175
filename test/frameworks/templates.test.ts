import { expectTemplateEdges } from "../support/expect-template";

const MODELS = `
  from django.db import models
  class Crew(models.Model):
      def greet(self): pass
  class Boat(models.Model):
      def skipper(self) -> Crew: pass
      @property
      def label(self): pass`;

describe("Django's templates", () => {
  it("follows what a view passes through loops, parents and includes, and joins tags, filters and URLs", () =>
    expectTemplateEdges(
      {
        "dock/__init__.py": "",
        "dock/models.py": MODELS,
        "dock/views.py": `
          from django.shortcuts import render
          from django.urls import path
          from dock.models import Boat
          def berths(request):
              context = {"boats": Boat.objects.all()}
              context["flagship"] = Boat()
              return render(request, "dock/berths.html", context)
          urlpatterns = [path("berths/", berths, name="berths")]`,
        "dock/templatetags/sea.py": `
          from django import template
          from dock.models import Crew
          register = template.Library()
          @register.filter(name="knots")
          def in_knots(value): pass
          @register.inclusion_tag("dock/badge.html")
          def badge():
              return {"who": Crew()}`,
        "dock/templates/base.html": "{{ flagship.label }} {{ boat.label }}",
        "dock/templates/dock/badge.html": "{{ who.greet }}",
        "dock/templates/dock/row.html": "{{ boat.label }} {{ mate.greet }}",
        "dock/templates/dock/berths.html": `
          {% extends "base.html" %}{% load static sea %}
          {% for boat in boats %}
            {{ boat.skipper.greet|knots:"2"|upper }}
            {% include "dock/row.html" with mate=boat.skipper %}
          {% endfor %}
          {# {{ flagship.skipper }} #}{% comment %}{% badge %}{% endcomment %}{{ boat.skipper }}
          {% badge %} {% url 'berths' %}`,
      },
      {
        "dock/views.py::berths": ["7:render -> dock/templates/dock/berths.html"],
        "dock/templatetags/sea.py::badge": ["7:badge -> dock/templates/dock/badge.html"],
        "dock/templates/base.html": ["1:label -> dock/models.py::Boat.label"],
        "dock/templates/dock/badge.html": ["1:greet -> dock/models.py::Crew.greet"],
        "dock/templates/dock/row.html": [
          "1:label -> dock/models.py::Boat.label",
          "1:greet -> dock/models.py::Crew.greet",
        ],
        "dock/templates/dock/berths.html": [
          "1:base.html -> dock/templates/base.html",
          "1:sea -> dock/templatetags/sea.py",
          "3:skipper -> dock/models.py::Boat.skipper",
          "3:greet -> dock/models.py::Crew.greet",
          "3:knots -> dock/templatetags/sea.py::in_knots",
          "4:dock/row.html -> dock/templates/dock/row.html",
          "4:skipper -> dock/models.py::Boat.skipper",
          "7:badge -> dock/templatetags/sea.py::badge",
          "7:berths -> dock/views.py::ANY /berths/",
        ],
      },
    ));

  it("knows what generic views show, and a name that is put together", () =>
    expectTemplateEdges(
      {
        "dock/__init__.py": "",
        "dock/models.py": MODELS,
        "dock/views.py": `
          from django.template.loader import render_to_string
          from django.views.generic import DetailView, ListView
          from dock.models import Boat, Crew
          class Boats(ListView):
              model = Boat
          class One(DetailView):
              model = Boat
              template_name = "one.html"
              def get_context_data(self, **kwargs):
                  context = super().get_context_data(**kwargs)
                  context["mate"] = Crew()
                  return context
          def mail(event):
              render_to_string(f"mails/{event.kind}.txt")`,
        "dock/templates/dock/boat_list.html": "{% for each in object_list %}{{ each.label }}{% endfor %}",
        "dock/templates/one.html": "{{ boat.label }} {{ mate.greet }}",
        "dock/templates/mails/sunk.txt": "",
      },
      {
        "dock/views.py::Boats": ["4:Boats -> dock/templates/dock/boat_list.html"],
        "dock/views.py::One": ["6:One -> dock/templates/one.html"],
        "dock/views.py::One.template_name": ["8:template_name -> dock/templates/one.html"],
        "dock/views.py::mail": ["14:render_to_string -> ?dock/templates/mails/sunk.txt"],
        "dock/templates/dock/boat_list.html": ["1:label -> dock/models.py::Boat.label"],
        "dock/templates/one.html": ["1:label -> dock/models.py::Boat.label", "1:greet -> dock/models.py::Crew.greet"],
      },
    ));
});

describe("Jinja's templates", () => {
  it("reads the filters and functions that are stored into an environment", () =>
    expectTemplateEdges(
      {
        "app.py": `
          import jinja2
          def one(value): pass
          def two(value): pass
          def three(value): pass
          def four(): pass
          def five(): pass
          def other(value): pass
          env = jinja2.Environment()
          env.filters["a"] = one
          env.filters.update({"b": two})
          def set_up(app, form):
              table = {}
              table["c"] = three
              app.jinja_env.filters.update(table)
              app.jinja_env.globals.update(d=four)
              app.jinja_env.globals["e"] = five
              form.filters["f"] = other`,
        "templates/home.html": "{{ 1|a }}\n{{ 1|b }}\n{{ 1|c }}\n{{ d() }}\n{{ e() }}\n{{ 1|f }}",
      },
      {
        "templates/home.html": [
          "1:a -> app.py::one",
          "2:b -> app.py::two",
          "3:c -> app.py::three",
          "4:d -> app.py::four",
          "5:e -> app.py::five",
        ],
      },
    ));

  it("reads macros, calls, and what Flask adds", () =>
    expectTemplateEdges(
      {
        "app.py": `
          from flask import Flask, render_template
          app = Flask(__name__)
          class Boat:
              def fits(self, berth): pass
          @app.template_filter("knots")
          def in_knots(value): pass
          @app.route("/")
          def home():
              return render_template("home.html", boat=Boat())`,
        "templates/forms.html": "{% macro field(name) -%}\n{{ name|knots(2) }}\n{%- endmacro %}",
        "templates/home.html": `
          {% from "forms.html" import field as input %}{% import "forms.html" as forms %}
          {{ input("a") }} {{ forms.field("b") }}
          {% set same = boat %}{% if same.fits(berth=1) %}{{ url_for("home") }}{% endif %}`,
      },
      {
        "app.py::home": ["9:render_template -> templates/home.html"],
        "templates/forms.html::field": ["2:knots -> app.py::in_knots"],
        "templates/home.html": [
          "1:forms.html -> templates/forms.html",
          "1:forms.html -> templates/forms.html",
          "2:input -> templates/forms.html::field",
          "2:forms -> templates/forms.html::field",
          "3:fits -> app.py::Boat.fits",
          "3:home -> app.py::GET /",
        ],
      },
    ));
});

describe("ERB", () => {
  it("joins actions, partials, helpers and the controller's variables", () =>
    expectTemplateEdges(
      {
        "app/models/boat.rb": "class Boat < ActiveRecord::Base\n  def afloat?; end\n  def self.newest; end\nend",
        "app/helpers/sea_helper.rb": "module SeaHelper\n  def knots(speed); end\nend",
        "app/controllers/boats_controller.rb": `
          class BoatsController < ActionController::Base
            def index
              @boats = Boat.all
            end
            def again
              render :index
            end
          end`,
        "app/views/boats/_row.html.erb": "<%= knots 3 %> <%# knots %> <%= Boat.newest %>",
        "app/views/boats/index.html.erb": `
          <% @boats.each do |boat| %>
            <%= render "row" if boat.afloat? %>
          <% end %>`,
      },
      {
        "app/controllers/boats_controller.rb::BoatsController.index": ["2:index -> app/views/boats/index.html.erb"],
        "app/controllers/boats_controller.rb::BoatsController.again": ["6:render -> app/views/boats/index.html.erb"],
        "app/views/boats/_row.html.erb": [
          "1:knots -> app/helpers/sea_helper.rb::SeaHelper.knots",
          "1:Boat -> app/models/boat.rb::Boat",
          "1:newest -> app/models/boat.rb::Boat.newest",
        ],
        "app/views/boats/index.html.erb": [
          "2:row -> app/views/boats/_row.html.erb",
          "2:afloat -> app/models/boat.rb::Boat.afloat?",
        ],
      },
    ));
});

describe("Blade", () => {
  it("joins views, includes, components and what a view is given", () =>
    expectTemplateEdges(
      {
        "app/Boat.php": "<?php namespace App;\nclass Boat { function label() {} }",
        "app/helpers.php": "<?php function knots($speed) {}",
        "app/Dock.php": `
          <?php namespace App;
          use Illuminate\\Routing\\Controller;
          class Dock extends Controller {
            function show(Boat $boat) { return view('boats.show', compact('boat'))->with('other', new Boat()); }
          }`,
        "resources/views/components/flag.blade.php": "<i></i>",
        "resources/views/boats/row.blade.php": "{{ $boat->label() }}",
        "resources/views/boats/show.blade.php": `
          @include('boats.row') {{-- {{ knots(1) }} --}}
          <x-flag :speed="knots(2)" /> @if ($other->label()) @endif`,
      },
      {
        "app/Dock.php::Dock.show": ["4:view -> resources/views/boats/show.blade.php"],
        "resources/views/boats/row.blade.php": ["1:label -> app/Boat.php::Boat.label"],
        "resources/views/boats/show.blade.php": [
          "1:boats -> resources/views/boats/row.blade.php",
          "2:x-flag -> resources/views/components/flag.blade.php",
          "2:knots -> app/helpers.php::knots",
          "2:label -> app/Boat.php::Boat.label",
        ],
      },
    ));
});

describe("Thymeleaf", () => {
  it("joins a controller's view, its fragments, and the getters of its model", () =>
    expectTemplateEdges(
      {
        "Boat.java": "class Boat { String getName() { return null; } boolean isAfloat() { return true; } }",
        "Dock.java": `
          import org.springframework.stereotype.Controller;
          import org.springframework.ui.Model;
          import org.springframework.web.bind.annotation.GetMapping;
          @Controller class Dock {
            @GetMapping("/") String show(Model model, java.util.List<Boat> all) {
              model.addAttribute("fleet", all);
              return "boats/list";
            }
          }`,
        "src/main/resources/templates/frame.html": "<p></p>",
        "src/main/resources/templates/boats/list.html": `
          <html th:replace="~{frame :: page}">
          <p th:text="\${each.name}" th:each="each : \${fleet}"></p>
          <form th:object="\${boat}"><input th:field="*{afloat}"></form>`,
      },
      {
        "Dock.java::Dock.show": ["5:show -> src/main/resources/templates/boats/list.html"],
        "src/main/resources/templates/boats/list.html": [
          "1:frame -> src/main/resources/templates/frame.html",
          "2:name -> Boat.java::Boat.getName",
          "3:afloat -> Boat.java::Boat.isAfloat",
        ],
      },
    ));
});

describe("Angular's templates", () => {
  it("joins members, elements and pipes, in a file and in a decorator", () =>
    expectTemplateEdges(
      {
        "parts.ts": `
          import { Component, Pipe } from "@angular/core";
          export class Boat { moor() {} }
          @Pipe({ name: "knots" })
          export class Knots { transform() {} }
          @Component({ selector: "app-flag", template: \`<a (click)="raise()">{{ 1 | knots }}</a>\` })
          export class Flag { raise() {} }`,
        "dock.component.ts": `
          import { Component } from "@angular/core";
          import { Boat } from "./parts";
          @Component({ templateUrl: "./dock.component.html" })
          export class Dock { boats: Boat[] = []; leave() {} }`,
        "dock.component.html": `
          <app-flag *ngFor="let boat of boats" [on]="boat.moor()" />
          @for (each of boats; track each) { <a title="{{ each?.moor() }}" (click)="leave()"></a> }`,
      },
      {
        "parts.ts::Flag": ["5:raise -> parts.ts::Flag.raise", "5:knots -> parts.ts::Knots.transform"],
        "dock.component.ts::Dock": ["4:Dock -> dock.component.html"],
        "dock.component.html": [
          "1:app-flag -> parts.ts::Flag",
          "1:boats -> dock.component.ts::Dock.boats",
          "1:moor -> parts.ts::Boat.moor",
          "2:moor -> parts.ts::Boat.moor",
          "2:leave -> dock.component.ts::Dock.leave",
        ],
      },
    ));
});
