import java.io.File;
import java.nio.file.*;
import java.util.*;
import org.jetbrains.kotlin.cli.common.config.ContentRootsKt;
import org.jetbrains.kotlin.cli.common.messages.MessageCollector;
import org.jetbrains.kotlin.cli.jvm.compiler.*;
import org.jetbrains.kotlin.cli.jvm.config.JvmContentRootsKt;
import org.jetbrains.kotlin.com.intellij.openapi.util.Disposer;
import org.jetbrains.kotlin.com.intellij.psi.PsiElement;
import org.jetbrains.kotlin.com.intellij.psi.util.PsiTreeUtil;
import org.jetbrains.kotlin.config.*;
import org.jetbrains.kotlin.descriptors.*;
import org.jetbrains.kotlin.psi.*;
import org.jetbrains.kotlin.resolve.*;
import org.jetbrains.kotlin.resolve.calls.model.*;
import org.jetbrains.kotlin.resolve.calls.util.CallUtilKt;

/** Prints what Kotlin's compiler says each call means, as a CompilerReport. A call that needs a missing library is not judged. */
public class Report {
  record Place(String file, int line) {
    String fields() { return "\"file\":\"" + file + "\",\"line\":" + line; }
    public String toString() { return "{" + fields() + "}"; }
  }

  static Path root;
  static BindingContext context;
  /** The accessors of a property are one function, at its name. A class's initializers belong to its primary constructor. */
  static final Map<PsiElement, Place> written = new LinkedHashMap<>();
  static final List<String> files = new ArrayList<>(), functions = new ArrayList<>(), classes = new ArrayList<>(),
      calls = new ArrayList<>(), overrides = new ArrayList<>();

  public static void main(String[] args) throws Exception {
    root = Path.of(args[0]).toRealPath();
    var sources = analyze(Files.readAllLines(Path.of(args[1])), new File(args[2]));
    for (var source : sources) {
      files.add('"' + fileOf(source) + '"');
      for (var each : PsiTreeUtil.findChildrenOfType(source, KtDeclaration.class)) listFunction(each);
    }
    for (var source : sources) {
      for (var each : PsiTreeUtil.findChildrenOfType(source, KtClass.class)) listClass(each);
      for (var each : PsiTreeUtil.findChildrenOfType(source, KtElement.class)) listCall(each);
    }
    written.forEach((element, by) -> {
      if (context.get(BindingContext.DECLARATION_TO_DESCRIPTOR, element) instanceof CallableMemberDescriptor member)
        for (var above : DescriptorUtils.getAllOverriddenDescriptors(member))
          if (written.get(declarationOf(above)) != null)
            overrides.add("{\"method\":" + written.get(declarationOf(above)) + ",\"by\":" + by + "}");
    });
    System.out.println("{\"files\":" + files + ",\"functions\":" + functions + ",\"classes\":" + classes + ",\"calls\":" + calls + ",\"overrides\":" + overrides + "}");
    System.exit(0);
  }

  static List<KtFile> analyze(List<String> paths, File jars) {
    var settings = new CompilerConfiguration();
    settings.put(CommonConfigurationKeys.MESSAGE_COLLECTOR_KEY, MessageCollector.Companion.getNONE());
    settings.put(CommonConfigurationKeys.MODULE_NAME, "project");
    settings.put(JVMConfigurationKeys.JDK_HOME, new File(System.getProperty("java.home")));
    var features = Map.of(LanguageFeature.MultiPlatformProjects, LanguageFeature.State.ENABLED);
    settings.put(CommonConfigurationKeys.LANGUAGE_VERSION_SETTINGS,
        new LanguageVersionSettingsImpl(LanguageVersion.KOTLIN_1_9, ApiVersion.LATEST_STABLE, Map.of(), features));
    JvmContentRootsKt.addJvmClasspathRoots(settings, List.of(jars.listFiles((folder, name) -> name.matches("kotlin(-stdlib|-reflect|x-).*"))));
    for (var path : paths) ContentRootsKt.addKotlinSourceRoot(settings, root.resolve(path).toString(), path.contains("commonMain/"));
    var environment = KotlinCoreEnvironment.createForProduction(Disposer.newDisposable(), settings, EnvironmentConfigFiles.JVM_CONFIG_FILES);
    context = TopDownAnalyzerFacadeForJVM.analyzeFilesWithJavaIntegration(environment.getProject(), environment.getSourceFiles(),
        new NoScopeRecordCliBindingTrace(environment.getProject()), settings, environment::createPackagePartProvider).getBindingContext();
    return environment.getSourceFiles();
  }

  static String fileOf(PsiElement element) {
    return root.relativize(Path.of(((KtFile) element.getContainingFile()).getVirtualFilePath())).toString().replace('\\', '/');
  }

  static int lineAt(PsiElement element, int offset) {
    return element.getContainingFile().getViewProvider().getDocument().getLineNumber(offset) + 1;
  }

  static int lastLine(PsiElement element) { return lineAt(element, element.getTextRange().getEndOffset()); }

  static String definition(KtDeclaration each, Place place) {
    int start = each.getModifierList() == null ? place.line : lineAt(each, each.getModifierList().getTextRange().getStartOffset());
    return place.fields() + ",\"name\":\"" + each.getName() + "\",\"start\":" + start + ",\"end\":" + lastLine(each);
  }

  static void listFunction(KtDeclaration each) {
    boolean runsCode = each instanceof KtConstructor<?>
        || each instanceof KtNamedFunction function && function.hasBody() && function.getName() != null
        || each instanceof KtProperty property && property.getAccessors().stream().anyMatch(KtPropertyAccessor::hasBody);
    if (!runsCode) return;
    var named = each instanceof KtPrimaryConstructor ? each.getParent() : each;
    var place = new Place(fileOf(each), lineAt(each, named.getTextOffset()));
    written.put(each, place);
    functions.add("{" + definition(each, place) + "}");
  }

  static void listClass(KtClass type) {
    var constructors = new ArrayList<Place>();
    if (type.getPrimaryConstructor() != null) constructors.add(written.get(type.getPrimaryConstructor()));
    for (var each : type.getSecondaryConstructors()) constructors.add(written.get(each));
    classes.add("{" + definition(type, new Place(fileOf(type), lineAt(type, type.getTextOffset()))) + ",\"constructors\":" + constructors + "}");
  }

  static PsiElement declarationOf(CallableDescriptor callee) {
    if (callee instanceof ImportedFromObjectCallableDescriptor<?> imported) callee = imported.getCallableFromObject();
    if (callee instanceof CallableMemberDescriptor member) callee = DescriptorUtils.unwrapFakeOverride(member);
    return DescriptorToSourceUtils.descriptorToDeclaration(callee.getOriginal());
  }

  static Place ownerOf(PsiElement element) {
    for (var each = element; !(each instanceof KtFile); each = each.getParent()) {
      if (written.containsKey(each)) return written.get(each);
      if (each instanceof KtClassOrObject type && !type.isLocal() && !(type instanceof KtEnumEntry)) {
        if (type.getPrimaryConstructor() == null) break;
        return written.get(type.getPrimaryConstructor());
      }
    }
    return new Place(fileOf(element), 0);
  }

  static void listCall(KtElement element) {
    var at = element instanceof KtCallElement call && !(call instanceof KtAnnotationEntry) ? call.getCalleeExpression()
        : element instanceof KtOperationExpression operation ? operation.getOperationReference()
        : element instanceof KtArrayAccessExpression || element instanceof KtNameReferenceExpression ? element : null;
    // Tools may fairly give a companion's initializers to its class or to the file.
    if (PsiTreeUtil.getParentOfType(element, KtNamedFunction.class, KtPropertyAccessor.class, KtClassOrObject.class)
        instanceof KtObjectDeclaration object && object.isCompanion()) return;
    if (at == null || element.getParent() instanceof KtCallableReferenceExpression) return;
    // The front end binds `x == null` to equals, and the code that is generated only compares references.
    if (element instanceof KtBinaryExpression both && both.getOperationReference().getText().matches("[=!]=")
        && both.getLeft() != null && both.getRight() != null
        && (KtPsiUtil.isNullConstant(both.getLeft()) || KtPsiUtil.isNullConstant(both.getRight()))) return;
    if (element.getParent() instanceof KtCallElement call && call.getCalleeExpression() == element) return;
    boolean isWritten = element instanceof KtCallElement && at.getTextLength() > 0
        || at instanceof KtOperationReferenceExpression operator && operator.getOperationSignTokenType() == null;
    var resolved = CallUtilKt.getResolvedCall(element, context);
    var callee = resolved != null && resolved.getStatus().isSuccess() ? resolved.getResultingDescriptor() : null;
    var declaration = callee == null ? null : declarationOf(callee);
    Object to = written.get(declaration);
    // A class's name, read before a dot, is no call of its constructor.
    if (!isWritten && (to == null || at instanceof KtNameReferenceExpression && !(callee instanceof PropertyDescriptor))) return;
    boolean isOpen = callee instanceof MemberDescriptor member && member.getModality() != Modality.FINAL;
    if (to == null) to = callee == null || declaration != null || isOpen ? "\"unjudged\"" : "\"outside\"";
    var name = callee instanceof ConstructorDescriptor made ? made.getConstructedClass().getName().asString()
        : callee != null ? callee.getName().asString() : at instanceof KtSimpleNameExpression simple ? simple.getReferencedName() : "";
    int line = lineAt(at, at.getTextRange().getStartOffset());
    calls.add("{\"from\":" + ownerOf(element) + ",\"to\":" + to + ",\"name\":\"" + name + "\",\"line\":" + line
        + ",\"span\":[" + line + "," + Math.max(line, lastLine(element)) + "],\"isImplicit\":" + (!isWritten || resolved instanceof VariableAsFunctionResolvedCall) + "}");
  }
}
