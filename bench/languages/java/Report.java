import com.sun.source.tree.*;
import com.sun.source.util.*;
import java.nio.file.*;
import java.util.*;
import java.util.regex.*;
import javax.lang.model.element.*;
import javax.tools.*;

/** Prints what javac says each call means, as a CompilerReport. Missing annotation libraries do not stop it. */
public class Report {
  record Place(String file, long line) {
    String fields() { return "\"file\":\"" + file + "\",\"line\":" + line; }
    public String toString() { return "{" + fields() + "}"; }
  }

  static Trees trees;
  static Path root;
  static final Map<Element, Place> written = new LinkedHashMap<>();
  static final Set<Element> declared = new HashSet<>();

  public static void main(String[] args) throws Exception {
    root = Path.of(args[0]).toRealPath();
    var compiler = ToolProvider.getSystemJavaCompiler();
    var manager = compiler.getStandardFileManager(null, null, java.nio.charset.StandardCharsets.UTF_8);
    var paths = Files.walk(root).filter(p -> p.toString().matches(".*(?<!-info)\\.java")).sorted().toList();
    var options = List.of("-proc:none", "-XDshould-stop.ifError=FLOW");
    var task = (JavacTask) compiler.getTask(null, manager, problem -> {}, options, null, manager.getJavaFileObjectsFromPaths(paths));
    trees = Trees.instance(task);
    var units = task.parse();
    task.analyze();

    List<String> files = new ArrayList<>(), functions = new ArrayList<>(), calls = new ArrayList<>(), overrides = new ArrayList<>();
    for (var unit : units) {
      var source = new Source(unit);
      files.add('"' + source.file + '"');
      source.listFunctions(functions);
    }
    for (var unit : units) new Source(unit).listCalls(calls);
    for (var method : written.keySet())
      for (var by : written.keySet())
        if (method.getSimpleName() == by.getSimpleName()
            && task.getElements().overrides((ExecutableElement) by, (ExecutableElement) method, (TypeElement) by.getEnclosingElement()))
          overrides.add("{\"method\":" + written.get(method) + ",\"by\":" + written.get(by) + "}");
    System.out.println("{\"files\":" + files + ",\"functions\":" + functions + ",\"calls\":" + calls + ",\"overrides\":" + overrides + "}");
  }

  static class Source {
    final CompilationUnitTree unit;
    final String file, text;

    Source(CompilationUnitTree unit) throws Exception {
      this.unit = unit;
      file = root.relativize(Path.of(unit.getSourceFile().toUri())).toString().replace('\\', '/');
      text = unit.getSourceFile().getCharContent(true).toString();
    }

    long start(Tree tree) { return trees.getSourcePositions().getStartPosition(unit, tree); }
    long end(Tree tree) { return tree == null ? -1 : trees.getSourcePositions().getEndPosition(unit, tree); }
    long lineAt(long offset) { return unit.getLineMap().getLineNumber(offset); }

    void listFunctions(List<String> functions) {
      new TreePathScanner<Void, Void>() {
        public Void visitMethod(MethodTree method, Void nothing) {
          var element = trees.getElement(getCurrentPath());
          if (element != null) declared.add(element);
          // What the compiler writes itself has no end.
          if (element != null && method.getBody() != null && end(method) > 0) {
            var name = (element.getKind() == ElementKind.CONSTRUCTOR ? element.getEnclosingElement() : element).getSimpleName().toString();
            var spelled = Pattern.compile("\\b" + Pattern.quote(name) + "\\s*[({]").matcher(text);
            long after = Math.max(start(method), Math.max(end(method.getModifiers()), end(method.getReturnType())));
            var place = new Place(file, lineAt(spelled.find((int) after) ? spelled.start() : after));
            written.put(element, place);
            functions.add("{" + place.fields() + ",\"name\":\"" + name + "\",\"start\":" + lineAt(start(method)) + ",\"end\":" + lineAt(end(method) - 1) + "}");
          }
          return super.visitMethod(method, nothing);
        }
      }.scan(unit, null);
    }

    void listCalls(List<String> calls) {
      new TreePathScanner<Void, Place>() {
        public Void visitMethod(MethodTree method, Place outer) {
          var place = written.get(trees.getElement(getCurrentPath()));
          return place == null ? null : super.visitMethod(method, place);
        }

        public Void visitMethodInvocation(MethodInvocationTree call, Place from) {
          add(call, trees.getElement(getCurrentPath()), end(call.getMethodSelect()), from);
          return super.visitMethodInvocation(call, from);
        }

        public Void visitNewClass(NewClassTree call, Place from) {
          add(call, trees.getElement(getCurrentPath()), end(call.getIdentifier()), from);
          return super.visitNewClass(call, from);
        }

        void add(Tree call, Element target, long nameEnd, Place from) {
          long first = lineAt(start(call)), last = end(call) > 0 ? lineAt(end(call) - 1) : first;
          boolean isKnown = target instanceof ExecutableElement;
          Object to = written.containsKey(target) ? written.get(target) : !isKnown || declared.contains(target) ? "\"unjudged\"" : "\"outside\"";
          var named = !isKnown ? "" : (target.getKind() == ElementKind.CONSTRUCTOR ? target.getEnclosingElement() : target).getSimpleName();
          long line = nameEnd > 0 ? lineAt(nameEnd - 1) : first;
          calls.add("{\"from\":" + from + ",\"to\":" + to + ",\"name\":\"" + named + "\",\"line\":" + line + ",\"span\":[" + first + "," + last + "]}");
        }
      }.scan(unit, new Place(file, 0));
    }
  }
}
