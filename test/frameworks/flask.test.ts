import { expectWiring } from "../support/expect-wiring";

describe("Flask", () => {
  it("gives a blueprint the prefix that it is registered with, from the configuration too", () =>
    expectWiring(
      {
        "conf.py": `
          class Base:
              SHOP = "/shop/"
          class Live(Base): pass`,
        "views.py": `
          from flask import Blueprint, url_for
          from flask_login import login_required
          shop = Blueprint("shop", __name__, url_prefix="/unused")
          lone = Blueprint("lone", __name__, url_prefix="/lone")
          @shop.before_request
          def load(): pass
          @shop.route("/<int:id>", methods=["GET", "POST"])
          @login_required
          def item(id):
              return url_for(".item")  # => &?route-name:GET /shop/{id}, &?route-name:POST /shop/{id}
          @lone.get("/<path:rest>")
          def anything(rest):
              return url_for("shop.item", id=1)  # => &?route-name:GET /shop/{id}, &?route-name:POST /shop/{id}`,
        "app.py": `
          from flask import Flask
          from views import shop
          def register(app):
              app.register_blueprint(shop, url_prefix=app.config["SHOP"])
          def create():
              app = Flask(__name__)
              app.config.from_object("conf.Live")
              register(app)`,
      },
      [
        "GET /shop/{id} -> views.py::item [views.py::load, flask_login.login_required]",
        "POST /shop/{id} -> views.py::item [views.py::load, flask_login.login_required]",
        "GET /lone/{rest} -> views.py::anything",
        "hook before_request -> views.py::load",
      ],
    ));

  it("keeps each call of a helper with its own paths and view", () =>
    expectWiring(
      {
        "helpers.py": `
          def register(target, paths, view):
              for path in paths:
                  target.add_url_rule(path, view_func=view)`,
        "app.py": `
          from flask import Flask
          from flask.views import MethodView
          from helpers import register
          class Login(MethodView):
              def get(self): pass
              def post(self): pass
          def about(): pass
          app = Flask(__name__)
          register(app, ["/in", "/login"], Login.as_view("login"))  # => http:Login.get, http:Login.post
          register(app, ["/about"], about)  # => http:about`,
      },
      [
        "GET /in -> app.py::Login.get",
        "POST /in -> app.py::Login.post",
        "GET /login -> app.py::Login.get",
        "POST /login -> app.py::Login.post",
        "GET /about -> app.py::about",
      ],
    ));

  it("makes a handler that is written in place the route's own code", () =>
    expectWiring(
      {
        "app.py": `
          from flask import Flask
          def status(): pass
          app = Flask(__name__)
          app.add_url_rule("/up", "up", lambda: status())  # => ?callback:GET /up, status`,
      },
      ["GET /up -> in place"],
    ));

  it("reads the resources of Flask-RESTful", () =>
    expectWiring(
      {
        "app.py": `
          from flask import Blueprint, Flask
          from flask_restful import Api, Resource
          class Boat(Resource):
              def get(self, id): pass
              def delete(self, id): pass
          bp = Blueprint("api", __name__)
          api = Api(bp, prefix="/v1")
          api.add_resource(Boat, "/boats/<id>")
          Flask(__name__).register_blueprint(bp, url_prefix="/api")`,
      },
      ["GET /api/v1/boats/{id} -> app.py::Boat.get", "DELETE /api/v1/boats/{id} -> app.py::Boat.delete"],
    ));
});
