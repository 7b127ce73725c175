import { expectCalls } from "../support/expect-calls";
import { expectWiring } from "../support/expect-wiring";

describe("Django", () => {
  it("reads urlpatterns through includes, regular expressions, wrappers and class views", () =>
    expectWiring(
      {
        "conf/settings.py": `
          ROOT_URLCONF = "conf.urls"
          SHOP = "shop/"`,
        "conf/urls.py": `
          from django.conf import settings
          from django.contrib.auth.views import LogoutView
          from django.urls import include, path, re_path
          from shop import views
          urlpatterns = [
              path(settings.SHOP, include("shop.urls")),
              path("out/", LogoutView.as_view(), name="logout"),
              path("a/", include([path("b/", include(([path("c", views.home, name="c")], "deep")))])),
          ]
          urlpatterns += [re_path(r"^old/(?P<year>(19|20)\\d{2})/(?:page-(\\d+)/)?feed\\.xml$", views.home)]`,
        "shop/__init__.py": "",
        "shop/urls.py": `
          from django.contrib.auth.decorators import login_required
          from django.urls import path
          from . import views
          app_name = "shop"
          urlpatterns = [
              path("<int:id>/pay", views.pay, name="pay"),
              path("new", login_required(views.New.as_view())),
          ]`,
        "shop/views.py": `
          from django.shortcuts import redirect
          from django.urls import reverse
          from django.views.decorators.http import require_POST
          from django.views.generic import CreateView
          @require_POST
          def pay(request, id): pass
          def home(request):
              reverse("deep:c")  # => &route-name:ANY /a/b/c
              return redirect("shop:pay", 1)  # => &route-name:POST /shop/{id}/pay
          class New(CreateView):
              def post(self, request): pass`,
        "shop/tests.py": `
          from django.test import TestCase
          from django.urls import reverse
          class Paying(TestCase):
              def test_pay(self):
                  url = reverse("shop:pay", args=[1])
                  self.client.post(url + "?x=1")  # => http:POST /shop/{id}/pay
                  self.client.get("/shop/new")  # => http:GET /shop/new
          def test_home(client):
              client.get("/a/b/c")  # => http:ANY /a/b/c`,
      },
      [
        "POST /shop/{id}/pay -> shop/views.py::pay [django.views.decorators.http.require_POST]",
        "GET /shop/new -> shop/views.py::New [django.contrib.auth.decorators.login_required]",
        "POST /shop/new -> shop/views.py::New.post [django.contrib.auth.decorators.login_required]",
        "ANY /a/b/c -> shop/views.py::home",
        "ANY /old/{year}/feed.xml -> shop/views.py::home",
        "ANY /old/{year}/page-{arg}/feed.xml -> shop/views.py::home",
      ],
    ));

  it("makes the routes of a REST framework router, and reaches the serializer", () =>
    expectWiring(
      {
        "api.py": `
          from rest_framework import mixins, serializers, viewsets
          from rest_framework.decorators import action
          from rest_framework.permissions import IsAdminUser
          class BoatSerializer(serializers.Serializer):
              def create(self, data): pass
          class Boats(mixins.CreateModelMixin, viewsets.ReadOnlyModelViewSet):  # => hook:BoatSerializer.create
              serializer_class = BoatSerializer
              lookup_field = "slug"
              def list(self, request): pass  # => nothing
              @action(detail=True, methods=["post"], url_path="moor", permission_classes=[IsAdminUser])
              def tie_up(self, request, slug): pass
              @tie_up.mapping.delete
              def cast_off(self, request, slug): pass`,
        "urls.py": `
          from django.urls import include, path
          from rest_framework.routers import SimpleRouter
          from api import Boats
          router = SimpleRouter()
          router.register(r"boats", Boats, basename="boat")
          urlpatterns = [path("api/", include([*router.urls]))]`,
      },
      [
        "GET /api/boats/ -> api.py::Boats.list",
        "POST /api/boats/ -> api.py::Boats",
        "GET /api/boats/{slug}/ -> api.py::Boats",
        "POST /api/boats/{slug}/moor/ -> api.py::Boats.tie_up [rest_framework.permissions.IsAdminUser]",
        "DELETE /api/boats/{slug}/moor/ -> api.py::Boats.cast_off [rest_framework.permissions.IsAdminUser]",
      ],
    ));

  it("knows settings, middleware, commands, signals and the admin", () =>
    expectWiring(
      {
        "settings.py": `
          ROOT_URLCONF = "shop.urls"
          MIDDLEWARE = ["django.middleware.csrf.CsrfViewMiddleware", "shop.gate.Gate"]  # => &dotted-name:shop/gate.py::Gate
          LIMIT = 3`,
        "shop/__init__.py": "",
        "shop/gate.py": `
          class Gate:
              def __call__(self, request): pass`,
        "shop/urls.py": `
          from django.contrib import admin
          from django.urls import path
          urlpatterns = [path("staff/", admin.site.urls)]`,
        "shop/models.py": `
          from django.conf import settings
          from django.contrib import admin
          from django.core.management import call_command
          from django.db import models
          from django.db.models.signals import post_save
          from django.dispatch import Signal, receiver
          paid = Signal()
          shipped = Signal()
          class Order(models.Model):  # => event:saved
              def pay(self):
                  paid.send(self, limit=settings.LIMIT)  # => event:thank, &setting:settings.py::LIMIT
                  call_command("sweep")  # => command:shop/management/commands/sweep.py::Command.handle
          @receiver(post_save, sender=Order)
          def saved(sender): pass
          def thank(sender): pass
          def track(sender): pass
          paid.connect(thank)
          shipped.connect(track)
          @admin.register(Order)
          class OrderAdmin(admin.ModelAdmin):  # => hook:OrderAdmin.total
              list_display = ["id", "total"]
              def total(self, order): pass
              def delete_view(self, request, object_id): pass`,
        "shop/management/commands/sweep.py": `
          from django.core.management.base import BaseCommand
          class Command(BaseCommand):
              def handle(self): pass`,
      },
      [
        "ANY /staff/shop/order/{object_id}/delete/ -> shop/models.py::OrderAdmin.delete_view " +
          "[django.middleware.csrf.CsrfViewMiddleware, shop/gate.py::Gate.__call__]",
        "hook MIDDLEWARE -> shop/gate.py::Gate.__call__",
        "command sweep -> shop/management/commands/sweep.py::Command.handle",
        "listener post_save -> shop/models.py::saved",
        "listener paid -> shop/models.py::thank",
        "listener shipped -> shop/models.py::track",
      ],
    ));

  it("follows managers, querysets, relations and the user", () =>
    expectCalls({
      "port/models.py": `
        from django.contrib.auth.models import AbstractUser
        from django.db import models
        class Skipper(AbstractUser):
            def name(self): pass
        class Harbour(models.Model):
            def name(self): pass
            @classmethod
            def main(cls):
                cls.objects.first().name()  # -> Harbour.name
        class Afloat(models.QuerySet):
            def afloat(self): return self.filter(sunk=False)
        class Boat(models.Model):
            harbour = models.ForeignKey("port.Harbour", models.CASCADE)
            crew = models.ManyToManyField(Skipper, related_name="boats")
            fleet = Afloat.as_manager()
            def name(self): pass`,
      "port/views.py": `
        from django.shortcuts import get_object_or_404
        from .models import Boat, Harbour
        def show(request):
            Boat.objects.filter(id=1).order_by("id")[0].name()  # -> port/models.py::Boat.name
            for boat in Harbour.objects.get(id=1).boat_set.all():
                boat.harbour.name()  # -> port/models.py::Harbour.name
                boat.crew.first().name()  # -> port/models.py::Skipper.name
            get_object_or_404(Harbour, id=1).name()  # -> port/models.py::Harbour.name
            get_object_or_404(Boat.objects.all()).name()  # -> port/models.py::Boat.name
            made, _ = Boat.objects.get_or_create(id=1)
            made.name()  # -> port/models.py::Boat.name
            request.user.boats.last().name()  # -> port/models.py::Boat.name
            Boat.fleet.filter(id=1).afloat()  # -> port/models.py::Afloat.afloat
            Boat.fleet.get(id=1).name()  # -> ?port/models.py::Boat.name
            Boat.objects.values("id").first().name()  # -> unresolved`,
    }));
});
