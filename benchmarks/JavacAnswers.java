import com.sun.source.tree.*;
import com.sun.source.util.*;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.*;
import java.util.stream.Collectors;
import javax.lang.model.element.*;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.ElementFilter;
import javax.lang.model.util.Elements;
import javax.lang.model.util.Types;
import javax.tools.ToolProvider;

/**
 * Prints what javac makes of the methods, calls and field names in some of a JDK module's sources.
 *
 * <p>The arguments are the module, its folder of sources, and the files. Each line has a kind, a
 * file, the offsets where the node starts and ends, and the declarations that it leads to.
 */
public class JavacAnswers extends TreePathScanner<Void, Void> {
    final Trees trees;
    final Elements elements;
    final Types types;

    JavacAnswers(JavacTask task) {
        trees = Trees.instance(task);
        elements = task.getElements();
        types = task.getTypes();
    }

    public static void main(String[] arguments) throws IOException {
        var compiler = ToolProvider.getSystemJavaCompiler();
        // In Latin-1 every character is one byte, so offsets count bytes.
        var files = compiler.getStandardFileManager(null, null, StandardCharsets.ISO_8859_1);
        var options = List.of("--patch-module", arguments[0] + "=" + arguments[1],
                "-proc:none", "-implicit:none", "-nowarn", "-XDshould-stop.ifError=FLOW");
        var chosen = files.getJavaFileObjects(Arrays.copyOfRange(arguments, 2, arguments.length));
        var task = (JavacTask) compiler.getTask(null, files, null, options, null, chosen);
        var units = task.parse();
        task.analyze();
        for (CompilationUnitTree unit : units) {
            new JavacAnswers(task).scan(unit, null);
        }
    }

    @Override
    public Void visitMethod(MethodTree tree, Void unused) {
        if (element() instanceof ExecutableElement method && tree.getReturnType() != null) {
            var owner = (TypeElement) method.getEnclosingElement();
            Set<Element> overridden = new LinkedHashSet<>();
            addOverridden(method, owner, owner.asType(), overridden);
            print("override", overridden);
        }
        return super.visitMethod(tree, unused);
    }

    void addOverridden(
            ExecutableElement method, TypeElement owner, TypeMirror below, Set<Element> found) {
        for (TypeMirror supertype : types.directSupertypes(below)) {
            var members = types.asElement(supertype).getEnclosedElements();
            for (ExecutableElement other : ElementFilter.methodsIn(members)) {
                if (elements.overrides(method, other, owner)) {
                    found.add(other);
                }
            }
            addOverridden(method, owner, supertype, found);
        }
    }

    @Override
    public Void visitMethodInvocation(MethodInvocationTree tree, Void unused) {
        if (element() instanceof ExecutableElement method) {
            print("call", List.of(method));
        }
        return super.visitMethodInvocation(tree, unused);
    }

    @Override
    public Void visitNewClass(NewClassTree tree, Void unused) {
        if (tree.getClassBody() == null && element() instanceof ExecutableElement constructor) {
            print("call", List.of(constructor));
        }
        return super.visitNewClass(tree, unused);
    }

    @Override
    public Void visitIdentifier(IdentifierTree tree, Void unused) {
        printVariable();
        return null;
    }

    @Override
    public Void visitMemberSelect(MemberSelectTree tree, Void unused) {
        printVariable();
        return super.visitMemberSelect(tree, unused);
    }

    void printVariable() {
        // The name after `case` is no expression: it is looked up in the enum.
        boolean isLabel = getCurrentPath().getParentPath().getLeaf() instanceof CaseTree;
        if (!isLabel && element() instanceof VariableElement variable) {
            String name = variable.getSimpleName().toString();
            boolean isOfArray = variable.getEnclosingElement().toString().equals("Array");
            if (!Set.of("this", "super", "class").contains(name)) {
                boolean isField = variable.getKind().isField() && !isOfArray;
                print("variable", isField ? List.of(variable) : List.of());
            }
        }
    }

    Element element() {
        return trees.getElement(getCurrentPath());
    }

    void print(String kind, Collection<? extends Element> targets) {
        var unit = getCurrentPath().getCompilationUnit();
        long start = trees.getSourcePositions().getStartPosition(unit, getCurrentPath().getLeaf());
        long end = trees.getSourcePositions().getEndPosition(unit, getCurrentPath().getLeaf());
        // What javac added itself, such as a call of `super()`, has no end.
        if (end > 0) {
            String names = targets.stream().map(this::name).collect(Collectors.joining(" "));
            System.out.println(String.join(
                    "\t", kind, unit.getSourceFile().getName(), "" + start, "" + end, names));
        }
    }

    String name(Element member) {
        var owner = (TypeElement) member.getEnclosingElement();
        String name = name(owner.asType()) + "#" + member.getSimpleName();
        if (member instanceof ExecutableElement method) {
            // Inference for `new A<>()` copies the constructor, so only erased types are compared.
            name += method.getParameters().stream().map(parameter -> name(parameter.asType()))
                    .collect(Collectors.joining(",", "(", ")"));
        }
        return name;
    }

    String name(TypeMirror type) {
        if (type instanceof javax.lang.model.type.ArrayType array) {
            return name(array.getComponentType()) + "[]";
        }
        if (!(types.asElement(types.erasure(type)) instanceof TypeElement declared)) {
            return type.toString();
        }
        for (Element one = declared; !(one instanceof PackageElement); one = one.getEnclosingElement()) {
            boolean isLocal = !(one instanceof TypeElement nested)
                    || nested.getNestingKind() == NestingKind.LOCAL
                    || nested.getNestingKind() == NestingKind.ANONYMOUS;
            if (isLocal) {
                return "local";
            }
        }
        return declared.getQualifiedName().toString();
    }
}
