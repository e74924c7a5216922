import java.lang.reflect.*;
import java.nio.file.*;
import java.util.*;
import java.util.regex.*;

/** Calls each generated method on each line of inputs, and prints what happened. */
public class Harness {
    private static final Pattern BLAMED = Pattern.compile("because \"(\\w+)\" is null");

    public static void main(String[] arguments) throws Exception {
        List<String[]> inputs = new ArrayList<>();
        for (String line : Files.readAllLines(Path.of(arguments[0]))) {
            inputs.add(line.split("\t", -1));
        }
        StringBuilder out = new StringBuilder();
        for (String name : Arrays.copyOfRange(arguments, 1, arguments.length)) {
            Class<?> type = Class.forName(name);
            Map<String, Field> fields = new TreeMap<>();
            for (Field field : type.getDeclaredFields()) {
                fields.put(field.getName(), field);
            }
            for (Method method : type.getDeclaredMethods()) {
                if (method.getName().matches("f\\d+")) {
                    method.setAccessible(true);
                    out.append(name + "." + method.getName() + "/" + method.getParameterCount());
                    for (String[] input : inputs) {
                        out.append('\t').append(new Harness(type, fields, input).call(method));
                    }
                    out.append('\n');
                }
            }
        }
        System.out.print(out);
    }

    private final Map<String, Field> fields;
    private final Object self;
    private final Object[] all;
    private final List<String> items;

    @SuppressWarnings("unchecked")
    Harness(Class<?> type, Map<String, Field> fields, String[] in) throws Exception {
        this.fields = fields;
        self = type.getConstructor().newInstance();
        int[] array = in[4].equals("None") ? null : new int[Integer.parseInt(in[4])];
        all = new Object[] {
            Integer.valueOf(in[0]), Integer.valueOf(in[1]), text(in[2]), Boolean.valueOf(in[3]),
            array, list(in[5])
        };
        fields.get("count").set(self, Integer.valueOf(in[6]));
        fields.get("m").set(self, Integer.valueOf(in[7]));
        fields.get("closed").set(self, Boolean.valueOf(in[8]));
        fields.get("s").set(self, text(in[9]));
        Field mode = fields.get("mode");
        mode.set(self, mode.getType().getField(in[10]).get(null));
        items = (List<String>) fields.get("items").get(self);
        items.addAll(list(in[11]));
        for (String key : list(in[12])) {
            ((Map<String, String>) fields.get("table").get(self)).put(key, "entry");
        }
    }

    private static String text(String field) {
        return field.equals("None") ? null : field;
    }

    private static List<String> list(String field) {
        if (field.equals("None")) {
            return null;
        }
        List<String> list = new ArrayList<>();
        for (char letter : field.toCharArray()) {
            list.add(letter == '-' ? null : String.valueOf(letter));
        }
        return list;
    }

    /** Returns the outcome, what is special about the result, and the count afterwards. */
    String call(Method method) throws Exception {
        String before = state();
        Object[] given = method.getParameterCount() == 2 ? new Object[] {all[0], all[2]} : all;
        Object result;
        try {
            result = method.invoke(self, given);
        } catch (InvocationTargetException e) {
            Throwable cause = e.getCause();
            StackTraceElement[] trace = cause.getStackTrace();
            String from = trace.length == 0 ? "" : trace[0].getClassName();
            boolean isOwn = from.equals(self.getClass().getName());
            // The runtime's message names the variable that was null, which goes in the last place.
            Matcher blamed = BLAMED.matcher("" + cause.getMessage());
            String name = blamed.find() ? blamed.group(1) : "";
            return "!" + cause.getClass().getSimpleName() + (isOwn ? "|own|" : "||") + name;
        }
        String shown = result == self ? "this" : result instanceof String ? "'" + result : "" + result;
        String marks = before.equals(state()) ? "idle " : "";
        marks += fields.get("hooked").getBoolean(self) ? "hooked " : "";
        marks += result == all[5] ? "argument " : "";
        if (result instanceof List<?> list && list != items && list != all[5]) {
            marks += list.equals(items) ? "copy " : "";
            try {
                list.add(null);
            } catch (UnsupportedOperationException e) {
                marks += "unmodifiable ";
            }
        }
        return shown + "|" + marks + "|" + fields.get("count").get(self);
    }

    private String state() throws Exception {
        List<Object> parts = new ArrayList<>(Arrays.asList(all));
        for (Field field : fields.values()) {
            parts.add(field.get(self));
        }
        Object stats = fields.get("stats").get(self);
        parts.remove(stats);
        parts.remove(fields.get("hook").get(self));
        parts.add(stats.getClass().getDeclaredField("hits").get(stats));
        return Arrays.deepToString(parts.toArray());
    }
}
