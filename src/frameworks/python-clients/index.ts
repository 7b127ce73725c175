/** What requests a URL from Python: requests, httpx, aiohttp, and the test clients of the web frameworks. */
import { HOLE } from "../../model/wiring";
import type { Call, Framework, Wire } from "../framework";
import { VERBS } from "../support/paths";

const CLIENTS = [
  "{requests,httpx}",
  "requests.**.{Session,session}()",
  "httpx.{Client,AsyncClient}()",
  "aiohttp.ClientSession()",
  "{fastapi,starlette}.testclient.TestClient()",
  "{flask,quart}.**.{{Flask,Quart}().test_client,FlaskClient}()",
  "{django,rest_framework}.test.**.{Client,AsyncClient,APIClient}()",
  "{django,rest_framework}.**.*TestCase().{client,async_client}",
];
/** Fixtures that the plugins of pytest supply. */
const FIXTURES = "fixture:{client,admin_client,async_client}()";
const CLIENT = `{${CLIENTS.join()},${FIXTURES}}`;

export const pythonClients: Framework = {
  name: "Python's HTTP clients",
  family: "python",
  packages: ["requests", "httpx", "aiohttp", "fastapi", "starlette", "flask", "quart", "django"],
  calls: {
    [`${CLIENT}.${VERBS}`]: (call, wire) => request(call, call.name, 0, wire),
    [`${CLIENT}.{request,stream,generic}`]: (call, wire) => request(call, call.arg(0, "method").text, 1, wire),
    [`${CLIENT}.open`]: (call, wire) => request(call, call.arg("method").text ?? "GET", 0, wire),
    [`${CLIENT}.websocket_connect`]: (call, wire) => request(call, "WS", 0, wire),
  },
};

function request(call: Call, method: string | undefined, position: number, wire: Wire): void {
  const given = call.receiver.madeBy()[0]?.arg("base_url");
  const base = given?.exists ? (given.text ?? HOLE).replace(/\/$/, "") : undefined;
  for (const url of call.arg(position, "url", "path").texts)
    wire.request(method, base === undefined || url.includes("://") ? url : `${base}/${url.replace(/^\//, "")}`);
}
