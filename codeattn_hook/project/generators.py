"""What is known of the tools that add types and members which no Java source declares."""

GENERATOR_INPUTS = tuple(
    ".proto .thrift .avsc .avdl .fbs .g4 .g .jj .jjt .flex .jflex .cup .xsd .wsdl .aidl .template "
    ".java.in .java.vm .java.ftl .kt .scala .groovy .clj .aj .xtend "
    "openapi.yaml openapi.yml openapi.json swagger.yaml swagger.yml swagger.json".split()
)
_MADE_BY_BUILD = frozenset("R BR BuildConfig Manifest HelpMojo".split())

LOMBOK_ANNOTATIONS = frozenset(
    "Accessors AllArgsConstructor Builder CommonsLog CustomLog Data Delegate EqualsAndHashCode "
    "ExtensionMethod FieldDefaults FieldNameConstants Flogger Getter JBossLog Log Log4j Log4j2 "
    "NoArgsConstructor RequiredArgsConstructor Setter Slf4j StandardException SuperBuilder "
    "ToString UtilityClass Value With Wither XSlf4j".split()
)
MEMBER_GENERATORS = ("lombok.", "manifold.", "groovy.transform.")
"""The packages whose annotations change the class that they are on."""
HARMLESS_ANNOTATIONS = tuple(
    "java. javax. jakarta. android. androidx. com.fasterxml. com.google. dagger. edu.umd. "
    "io.micronaut. io.quarkus. io.swagger. net.jcip. org.apache. org.apiguardian. "
    "org.checkerframework. org.eclipse. org.hibernate. org.jetbrains. org.jspecify. org.junit. "
    "org.osgi. org.springframework. org.testng. picocli.".split()
)
"""The packages whose annotations are known to add no member to a class."""


def is_input_of_generator(file_name: str) -> bool:
    """Returns whether a build may turn the file into classes, as it does a grammar or Kotlin."""
    return file_name.endswith(GENERATOR_INPUTS)


def is_made_by_build(type_name: str) -> bool:
    return type_name in _MADE_BY_BUILD or "_" in type_name.strip("_") or "$" in type_name
