// Prints what Roslyn says each call means, as a CompilerReport. A call that needs a missing package is not judged.
using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Text.Json;
using System.Xml.Linq;
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp;
using Microsoft.CodeAnalysis.CSharp.Syntax;

var root = args[0];
var files = File.ReadAllLines(args[1]);
var platform = File.ReadAllLines(args[2]).Select(path => MetadataReference.CreateFromFile(path)).ToList();
var filesByProject = files.ToLookup(file => ProjectOf(Path.GetDirectoryName(Path.Combine(root, file))));
var compilations = new Dictionary<string, CSharpCompilation>();
foreach (var project in filesByProject) Compile(project.Key);
var models = compilations.Values
    .SelectMany(each => each.SyntaxTrees.Where(tree => tree.FilePath != "").Select(tree => each.GetSemanticModel(tree)))
    .ToList();

var written = new Dictionary<ISymbol, Place>(SymbolEqualityComparer.Default);
var owners = new Dictionary<SyntaxNode, Place>();
List<object> functions = [], classes = [], calls = [], overrides = [];
foreach (var model in models)
    foreach (var node in model.SyntaxTree.GetRoot().DescendantNodes()) ListFunction(model, node);
foreach (var model in models)
    foreach (var node in model.SyntaxTree.GetRoot().DescendantNodes())
    {
        if (node is TypeDeclarationSyntax type) ListClass(type, model.GetDeclaredSymbol(type));
        ListCall(model, node);
    }
Console.WriteLine(JsonSerializer.Serialize(new { files, functions, classes, calls, overrides }));

string ProjectOf(string folder) =>
    folder is null || folder.Length < root.Length
        ? ""
        : Directory.GetFiles(folder, "*.csproj").Order().FirstOrDefault() ?? ProjectOf(Path.GetDirectoryName(folder));

CSharpCompilation Compile(string project)
{
    if (compilations.TryGetValue(project, out var known)) return known;
    var settings = File.Exists(project) ? XDocument.Load(project).Descendants().ToLookup(each => each.Name.LocalName) : null;
    IEnumerable<string> Included(string name) => settings?[name].Select(each => (string)each.Attribute("Include")).OfType<string>() ?? [];
    var defined = settings?["DefineConstants"].SelectMany(each => each.Value.Split(';')).Where(SyntaxFacts.IsValidIdentifier);
    var options = new CSharpParseOptions(LanguageVersion.Preview, preprocessorSymbols: defined);
    var implied = "System System.Collections.Generic System.IO System.Linq System.Net.Http System.Threading System.Threading.Tasks";
    if (File.Exists(project) && File.ReadAllText(project).Contains("Microsoft.NET.Sdk.Web"))
        implied += " System.Net.Http.Json Microsoft.AspNetCore.Builder Microsoft.AspNetCore.Hosting Microsoft.AspNetCore.Http Microsoft.AspNetCore.Routing"
            + " Microsoft.Extensions.Configuration Microsoft.Extensions.DependencyInjection Microsoft.Extensions.Hosting Microsoft.Extensions.Logging";
    var usings = string.Concat(implied.Split(' ').Concat(Included("Using")).Select(name => $"global using {name};"));
    var trees = filesByProject[project]
        .Select(file => CSharpSyntaxTree.ParseText(File.ReadAllText(Path.Combine(root, file)), options, file))
        .Append(CSharpSyntaxTree.ParseText(usings, options));
    var used = Included("ProjectReference")
        .Select(path => Compile(Path.GetFullPath(path.Replace('\\', '/'), Path.GetDirectoryName(project))))
        .SelectMany(each => each.References.OfType<CompilationReference>().Append(each.ToMetadataReference()))
        .DistinctBy(each => each.Compilation);
    var kind = new CSharpCompilationOptions(OutputKind.ConsoleApplication, allowUnsafe: true);
    return compilations[project] = CSharpCompilation.Create(Path.GetFileNameWithoutExtension(project), trees, [.. platform, .. used], kind);
}

static int[] Lines(SyntaxNode node) => [LineOf(node.GetFirstToken()), node.GetLocation().GetLineSpan().EndLinePosition.Line + 1];
static int LineOf(SyntaxToken token) => token.GetLocation().GetLineSpan().StartLinePosition.Line + 1;
static string NameOf(ISymbol symbol) => symbol is IMethodSymbol { MethodKind: MethodKind.Constructor } ? symbol.ContainingType.Name : symbol.Name;
static ISymbol Declared(ISymbol symbol) =>
    symbol is IMethodSymbol method && (method.ReducedFrom ?? method).OriginalDefinition is var plain
        ? plain.PartialImplementationPart ?? plain
        : symbol.OriginalDefinition;

// The accessors of a property are one function, at its name.
void ListFunction(SemanticModel model, SyntaxNode node)
{
    var symbol = node switch
    {
        BaseMethodDeclarationSyntax each when (each.Body ?? (SyntaxNode)each.ExpressionBody) != null => model.GetDeclaredSymbol(each),
        LocalFunctionStatementSyntax => model.GetDeclaredSymbol(node),
        BasePropertyDeclarationSyntax each when each.AccessorList?.Accessors.Any(one => one.Body != null || one.ExpressionBody != null) ?? true
            => model.GetDeclaredSymbol(each),
        ParameterListSyntax { Parent: TypeDeclarationSyntax type } => model.GetDeclaredSymbol(type).InstanceConstructors
            .FirstOrDefault(each => each.DeclaringSyntaxReferences.Any(place => place.GetSyntax() == type)),
        _ => null,
    };
    if (symbol is null) return;
    var place = new Place(node.SyntaxTree.FilePath, symbol.Locations[0].GetLineSpan().StartLinePosition.Line + 1);
    written[symbol] = owners[node] = place;
    if (node.Parent is TypeDeclarationSyntax owner && node is ParameterListSyntax) owners[owner] = place;
    functions.Add(new { place.file, place.line, name = NameOf(symbol), start = Lines(node)[0], end = Lines(node)[1] });
}

void ListClass(TypeDeclarationSyntax node, INamedTypeSymbol type)
{
    var constructors = type.InstanceConstructors.Where(written.ContainsKey).Select(each => written[each]);
    classes.Add(new { file = node.SyntaxTree.FilePath, line = LineOf(node.Identifier), name = type.Name, start = Lines(node)[0], end = Lines(node)[1], constructors });
    foreach (var member in type.GetMembers())
        for (var above = Overridden(member); above != null; above = Overridden(above)) AddOverride(above, member);
    foreach (var member in type.AllInterfaces.SelectMany(each => each.GetMembers()))
        if (type.FindImplementationForInterfaceMember(member) is { } by) AddOverride(member, by);
}

static ISymbol Overridden(ISymbol member) => (ISymbol)(member as IMethodSymbol)?.OverriddenMethod ?? (member as IPropertySymbol)?.OverriddenProperty;

void AddOverride(ISymbol above, ISymbol below)
{
    if (written.TryGetValue(Declared(above), out var method) && written.TryGetValue(Declared(below), out var by)) overrides.Add(new { method, by });
}

void ListCall(SemanticModel model, SyntaxNode node)
{
    var at = node switch
    {
        InvocationExpressionSyntax call => call.Expression.GetLastToken(),
        BaseObjectCreationExpressionSyntax or ConstructorInitializerSyntax or PrimaryConstructorBaseTypeSyntax => node.GetFirstToken(),
        _ => default,
    };
    var isWritten = at != default;
    if (node.AncestorsAndSelf().Any(each => each is InvocationExpressionSyntax { Expression: IdentifierNameSyntax { Identifier.Text: "nameof" } })) return;
    if (!isWritten && node is not (IdentifierNameSyntax or ElementAccessExpressionSyntax or BinaryExpressionSyntax or ConstructorDeclarationSyntax { Initializer: null })) return;
    var symbol = node is ConstructorDeclarationSyntax constructor
        ? model.GetDeclaredSymbol(constructor).ContainingType.BaseType?.InstanceConstructors.FirstOrDefault(each => each.Parameters.All(one => one.IsOptional))
        : model.GetSymbolInfo(node).Symbol;
    // A method that is only named is not called.
    if (!isWritten && (symbol is null || symbol is IMethodSymbol && node is IdentifierNameSyntax)) return;
    if (!isWritten && !written.ContainsKey(Declared(symbol)) && symbol is not IPropertySymbol { IsAbstract: true }) return;
    object to = symbol is null or IMethodSymbol { MethodKind: MethodKind.DelegateInvoke } ? "unjudged"
        : written.TryGetValue(Declared(symbol), out var place) ? place
        : symbol.IsAbstract || symbol.IsVirtual || symbol.Locations.Any(each => each.IsInSource) ? "unjudged" : "outside";
    var around = node.AncestorsAndSelf().FirstOrDefault(each => owners.ContainsKey(each) || each is TypeDeclarationSyntax);
    var from = (around is null ? null : owners.GetValueOrDefault(around)) ?? new Place(node.SyntaxTree.FilePath, 0);
    var line = LineOf(isWritten ? at : node is ConstructorDeclarationSyntax named ? named.Identifier : node.GetFirstToken());
    var name = symbol is null ? at.ValueText : NameOf(symbol);
    calls.Add(new { from, to, name, line, span = node is ConstructorDeclarationSyntax ? [line, line] : Lines(node), isImplicit = !isWritten });
}

record Place(string file, int line);
