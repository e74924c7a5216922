import com.sun.source.util.JavacTask;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.util.*;
import java.util.stream.Collectors;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import javax.lang.model.element.*;
import javax.lang.model.type.*;
import javax.lang.model.util.ElementFilter;
import javax.lang.model.util.Elements;
import javax.lang.model.util.Types;
import javax.tools.ToolProvider;

/**
 * Writes the table of the JDK's API. Run it with the newest JDK:
 *
 * <pre>java scripts/JdkTable.java codeattn_hook/project/jdk.zip</pre>
 *
 * <p>The archive has an entry for each package, with a line for each top-level type: its name, a
 * tab, and its declaration as Java without bodies, comments or parameter names. The entry
 * "modules" has a line for each module: its name, and the packages that importing it brings.
 *
 * <p>Every release back to Java 8 is read, so that what has been removed since is still there.
 */
public class JdkTable {
    static final int OLDEST_RELEASE = 8;
    static final Set<Modifier> KEPT_MODIFIERS = EnumSet.of(Modifier.PUBLIC, Modifier.PROTECTED,
            Modifier.ABSTRACT, Modifier.DEFAULT, Modifier.STATIC, Modifier.FINAL);

    /** A type as the newest release that has it declares it, plus what older ones had. */
    static class Stub {
        String header;
        boolean isInterface;
        final List<String> constants = new ArrayList<>();
        final List<String> members = new ArrayList<>();
        final Map<String, Stub> nested = new TreeMap<>();
        /** The members that a newer release declares or inherits. */
        final Set<String> known = new HashSet<>();

        String source() {
            String inner = nested.values().stream().map(Stub::source).collect(Collectors.joining());
            String listed = constants.isEmpty() ? "" : String.join(",", constants) + ";";
            return header + "{" + listed + String.join("", members) + inner + "}";
        }
    }

    final Map<String, Map<String, Stub>> packages = new TreeMap<>();
    final Map<String, Set<String>> modules = new TreeMap<>();
    final Set<TypeElement> visited = new HashSet<>();
    Elements elements;
    Types types;

    public static void main(String[] arguments) throws IOException {
        JdkTable table = new JdkTable();
        int newest = Runtime.version().feature();
        for (int release = newest; release >= OLDEST_RELEASE; release--) {
            table.read(release, release == newest);
        }
        table.write(Path.of(arguments[0]));
    }

    void read(int release, boolean isNewest) throws IOException {
        var compiler = ToolProvider.getSystemJavaCompiler();
        var files = compiler.getStandardFileManager(null, null, null);
        var options = new ArrayList<>(List.of("--release", "" + release, "-Xlint:-options"));
        if (release == 9 || release == 10) {
            options.addAll(List.of("--add-modules", "java.se.ee"));
        }
        var task = (JavacTask) compiler.getTask(null, files, problem -> {}, options, null, null);
        elements = task.getElements();
        types = task.getTypes();
        visited.clear();
        elements.getTypeElement("java.lang.Object");
        Set<String> exported = new TreeSet<>();
        if (release == 8) {
            // Java 8 has no modules to list its packages, and Java 9 kept all of them.
            exported.addAll(packages.keySet());
        }
        for (ModuleElement module : elements.getAllModuleElements()) {
            exported.addAll(exports(module));
            if (isNewest && !module.isUnnamed()) {
                modules.put(module.getQualifiedName().toString(), importedWith(module));
            }
        }
        for (String name : exported) {
            for (PackageElement found : elements.getAllPackageElements(name)) {
                for (TypeElement type : ElementFilter.typesIn(found.getEnclosedElements())) {
                    if (isApi(type)) {
                        add(type);
                    }
                }
            }
        }
    }

    static Set<String> exports(ModuleElement module) {
        Set<String> names = new TreeSet<>();
        for (var export : ElementFilter.exportsIn(module.getDirectives())) {
            if (export.getTargetModules() == null) {
                names.add(export.getPackage().getQualifiedName().toString());
            }
        }
        return names;
    }

    static Set<String> importedWith(ModuleElement module) {
        Set<String> names = exports(module);
        for (var required : ElementFilter.requiresIn(module.getDirectives())) {
            if (required.isTransitive()) {
                names.addAll(importedWith(required.getDependency()));
            }
        }
        return names;
    }

    static boolean isApi(Element element) {
        Set<Modifier> modifiers = element.getModifiers();
        return modifiers.contains(Modifier.PUBLIC) || modifiers.contains(Modifier.PROTECTED);
    }

    /** Adds a type with its supertypes, since even a hidden one can hand down public members. */
    void add(TypeElement type) {
        if (!visited.add(type)) {
            return;
        }
        Stub stub = stubOf(type);
        for (Element member : type.getEnclosedElements()) {
            // An interface may have been a class in an older release.
            boolean cannotBeWritten =
                    stub.isInterface && member.getKind() == ElementKind.CONSTRUCTOR;
            if (!isApi(member) || cannotBeWritten) {
                continue;
            }
            if (member instanceof TypeElement nested) {
                add(nested);
            } else if (!stub.known.add(identity(member))) {
                continue;
            } else if (member.getKind() == ElementKind.ENUM_CONSTANT) {
                stub.constants.add(member.getSimpleName().toString());
            } else if (member instanceof ExecutableElement method) {
                stub.members.add(declaration(method));
            } else {
                String name = member.getSimpleName().toString();
                stub.members.add(modifiers(member) + member.asType() + " " + name + ";");
            }
        }
        elements.getAllMembers(type).stream().filter(JdkTable::isApi)
                .forEach(member -> stub.known.add(identity(member)));
        for (TypeMirror supertype : types.directSupertypes(type.asType())) {
            if (supertype.getKind() == TypeKind.DECLARED) {
                add((TypeElement) types.asElement(supertype));
            }
        }
    }

    Stub stubOf(TypeElement type) {
        Map<String, Stub> siblings = type.getEnclosingElement() instanceof TypeElement outer
                ? stubOf(outer).nested
                : packages.computeIfAbsent(elements.getPackageOf(type).toString(),
                        name -> new TreeMap<>());
        Stub stub = siblings.computeIfAbsent(type.getSimpleName().toString(), name -> new Stub());
        if (stub.header == null) {
            stub.header = header(type);
            stub.isInterface = type.getKind().isInterface();
        }
        return stub;
    }

    String identity(Element member) {
        if (member instanceof ExecutableElement method) {
            return method.getSimpleName() + method.getParameters().stream()
                    .map(parameter -> types.erasure(parameter.asType()).toString())
                    .collect(Collectors.joining(",", "(", ")"));
        }
        return member.getSimpleName().toString();
    }

    static String header(TypeElement type) {
        ElementKind kind = type.getKind();
        String keyword = switch (kind) {
            case ANNOTATION_TYPE -> "@interface ";
            case INTERFACE -> "interface ";
            case ENUM -> "enum ";
            default -> "class ";
        };
        String header = modifiers(type) + keyword + type.getSimpleName() + variables(type);
        String superclass = type.getSuperclass().toString();
        boolean namesSuperclass = kind != ElementKind.ENUM
                && type.getSuperclass().getKind() == TypeKind.DECLARED
                && !superclass.equals("java.lang.Object");
        if (namesSuperclass) {
            header += " extends " + superclass;
        }
        if (kind == ElementKind.ANNOTATION_TYPE) {
            return header;
        }
        String before = kind == ElementKind.INTERFACE ? " extends " : " implements ";
        return header + listed(before, type.getInterfaces(), ",", "");
    }

    static String declaration(ExecutableElement method) {
        List<String> parameters = new ArrayList<>();
        for (VariableElement parameter : method.getParameters()) {
            String type = parameter.asType().toString();
            if (method.isVarArgs() && parameters.size() == method.getParameters().size() - 1) {
                type = type.replaceFirst("\\[]$", "...");
            }
            parameters.add(type + " p" + parameters.size());
        }
        boolean isConstructor = method.getKind() == ElementKind.CONSTRUCTOR;
        String name = isConstructor
                ? method.getEnclosingElement().getSimpleName().toString()
                : method.getReturnType() + " " + method.getSimpleName();
        return modifiers(method) + variables(method) + name
                + "(" + String.join(",", parameters) + ")"
                + listed("throws ", method.getThrownTypes(), ",", "")
                + (isConstructor ? "{}" : ";");
    }

    static String modifiers(Element element) {
        String written = element.getAnnotation(Deprecated.class) == null ? "" : "@Deprecated ";
        for (Modifier modifier : element.getModifiers()) {
            if (KEPT_MODIFIERS.contains(modifier)) {
                written += modifier + " ";
            }
        }
        return written;
    }

    static String variables(Parameterizable generic) {
        List<String> variables = new ArrayList<>();
        for (TypeParameterElement variable : generic.getTypeParameters()) {
            String bounds = listed(" extends ", variable.getBounds(), "&", "");
            variables.add(variable + (bounds.equals(" extends java.lang.Object") ? "" : bounds));
        }
        return listed("<", variables, ",", ">");
    }

    static String listed(String before, List<?> items, String between, String after) {
        return items.isEmpty() ? "" : items.stream().map(Object::toString)
                .collect(Collectors.joining(between, before, after));
    }

    void write(Path archive) throws IOException {
        try (var zip = new ZipOutputStream(Files.newOutputStream(archive))) {
            zip.setLevel(9);
            var lines = new StringBuilder();
            modules.forEach((name, brought) ->
                    lines.append(name + "\t" + String.join(" ", brought) + "\n"));
            writeEntry(zip, "modules", lines);
            for (var entry : packages.entrySet()) {
                lines.setLength(0);
                entry.getValue().forEach((name, stub) ->
                        lines.append(name + "\t" + stub.source() + "\n"));
                writeEntry(zip, entry.getKey(), lines);
            }
        }
    }

    static void writeEntry(ZipOutputStream zip, String name, CharSequence text) throws IOException {
        var entry = new ZipEntry(name);
        // With a fixed time, the same JDK always gives the same bytes.
        entry.setTimeLocal(LocalDateTime.of(2000, 1, 1, 0, 0));
        zip.putNextEntry(entry);
        zip.write(text.toString().getBytes(StandardCharsets.UTF_8));
    }
}
