import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { type AddressInfo, connect, type Socket } from "node:net";
import { join } from "node:path";
import { TLSSocket } from "node:tls";
import { tempFolder } from "../../support/workspace";

/** Still this machine, but not a name that goes past a proxy. Nothing listens there. */
const HOST = "127.0.0.2";

/** A company's proxy, which ends TLS with a certificate of its own. It leads to `target` and nowhere else. */
export async function secureProxy(target: string) {
  const cwd = tempFolder();
  // Through a proxy, VS Code checks the certificate of a numeric address against "localhost".
  const request = `req -x509 -newkey rsa:2048 -nodes -keyout key -out cert -subj /CN=test -addext subjectAltName=IP:${HOST},DNS:localhost`;
  execFileSync("openssl", request.split(" "), { cwd, stdio: "pipe" });
  const [key, cert] = ["key", "cert"].map((name) => readFileSync(join(cwd, name), "utf8")) as [string, string];
  const { port } = new URL(target);
  const server = createServer((_, response) => response.writeHead(403).end());
  server.on("connect", ({ url }, socket: Socket) => {
    socket.on("error", () => {});
    if (url !== `${HOST}:${port}`) return void socket.end("HTTP/1.1 403 Forbidden\r\n\r\n");
    proxy.tunnels++;
    socket.write("HTTP/1.1 200 OK\r\n\r\n");
    const ends = [new TLSSocket(socket, { isServer: true, key, cert }), connect(Number(port), "127.0.0.1")] as const;
    ends[0].pipe(ends[1]).pipe(ends[0]);
    for (const end of ends) end.on("error", () => ends.forEach((each) => each.destroy()));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  const proxy = {
    url,
    endpoint: `https://${HOST}:${port}`,
    certificate: cert,
    tunnels: 0,
    close: () => void server.close(),
  };
  return proxy;
}
