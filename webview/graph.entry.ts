import { GraphPage } from "./graph/graph-page";
import { connectToEditor } from "./support/editor";

const page = new GraphPage(document.body, (message) => editor.send(message));
const editor = connectToEditor((message) => {
  switch (message.type) {
    case "waiting":
      return page.say({ message: message.message, hint: "" });
    case "failure":
      return page.say({ message: "This view cannot be shown", hint: message.message });
    case "view":
      editor.remember(message.state);
      return page.show(message.view);
  }
});
editor.send({ type: "ready" });
