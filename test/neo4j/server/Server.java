import java.nio.file.Path;
import java.util.Map;
import org.neo4j.configuration.connectors.ConnectorPortRegister;
import org.neo4j.configuration.connectors.ConnectorType;
import org.neo4j.dbms.api.DatabaseManagementServiceBuilder;
import org.neo4j.kernel.internal.GraphDatabaseAPI;

/** Serves Bolt on a free loopback port until stdin closes. Arguments: a settings file, a data folder, a password. */
public class Server {
  public static void main(String[] args) throws Exception {
    var service = new DatabaseManagementServiceBuilder(Path.of(args[1])).loadPropertiesFromFile(Path.of(args[0])).build();
    var system = (GraphDatabaseAPI) service.database("system");
    system.executeTransactionally("ALTER USER neo4j SET PASSWORD $password CHANGE NOT REQUIRED", Map.of("password", args[2]));
    var ports = system.getDependencyResolver().resolveDependency(ConnectorPortRegister.class);
    System.out.println("port " + ports.getLocalAddress(ConnectorType.BOLT).getPort());
    System.in.readAllBytes();
    Runtime.getRuntime().halt(0);
  }
}
