import com.sun.source.tree.*;
import com.sun.source.util.*;
import java.nio.charset.StandardCharsets;
import java.nio.file.*;
import java.util.*;
import javax.tools.*;
import jdk.javadoc.internal.doclint.DocLint;

/**
 * Runs doclint on each comment of the files that one file lists, and prints its messages.
 *
 * <p>doclint's own command stops at the first comment on which it crashes, as it can without a
 * classpath. This goes on, and leaves out what javac says about the code.
 */
public class RunDoclint {
    private static boolean isInComment;

    public static void main(String[] arguments) throws Exception {
        JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
        var files = compiler.getStandardFileManager(one -> {}, null, StandardCharsets.UTF_8);
        var sources = files.getJavaFileObjectsFromStrings(Files.readAllLines(Path.of(arguments[0])));
        var options = List.of("-proc:none", "-Xmaxerrs", "9999999", "-Xmaxwarns", "9999999");
        var task = (JavacTask) compiler.getTask(null, files, RunDoclint::print, options, null, sources);
        var units = task.parse();
        task.getElements().getTypeElement("java.lang.Object"); // This enters the declarations.
        DocTrees trees = DocTrees.instance(task);
        DocLint doclint = new DocLint();
        doclint.init(trees, task.getElements(), task.getTypes(), "-Xmsgs:reference,syntax");
        var scanner = new TreePathScanner<Void, Void>() {
            @Override
            public Void scan(Tree tree, Void unused) {
                if (tree == null || tree instanceof BlockTree || tree instanceof NewClassTree) {
                    return null;
                }
                TreePath path = new TreePath(getCurrentPath(), tree);
                boolean isPackageInfo = path.getCompilationUnit().getSourceFile()
                        .isNameCompatible("package-info", JavaFileObject.Kind.SOURCE);
                boolean isDeclaration = tree instanceof ClassTree || tree instanceof MethodTree
                        || tree instanceof VariableTree || (tree instanceof PackageTree && isPackageInfo);
                if (isDeclaration && trees.getDocComment(path) != null) {
                    check(doclint, trees, path);
                }
                return super.scan(tree, unused);
            }
        };
        for (CompilationUnitTree unit : units) {
            scanner.scan(new TreePath(unit), null);
        }
    }

    private static void check(DocLint doclint, DocTrees trees, TreePath path) {
        isInComment = true;
        try {
            doclint.scan(path);
        } catch (RuntimeException | AssertionError failure) {
            CompilationUnitTree unit = path.getCompilationUnit();
            long start = trees.getSourcePositions().getStartPosition(unit, path.getLeaf());
            long line = unit.getLineMap().getLineNumber(start);
            System.out.printf("%s\t%d\tcrashed%n", unit.getSourceFile().getName(), line);
        }
        isInComment = false;
    }

    private static void print(Diagnostic<? extends JavaFileObject> one) {
        if (isInComment && one.getCode().endsWith("proc.messager")) {
            String text = one.getMessage(Locale.ROOT).lines().findFirst().orElse("");
            System.out.printf("%s\t%d\t%s%n", one.getSource().getName(), one.getLineNumber(), text);
        }
    }
}
