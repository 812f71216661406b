"""A Spring Boot application with a server, a database, a template, an aspect and a profile."""

from support.maven import QUICK_FORK

POM = f"""
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>org.springframework.boot</groupId>
    <artifactId>spring-boot-starter-parent</artifactId><version>4.0.3</version><relativePath/>
  </parent>
  <groupId>example</groupId><artifactId>shop</artifactId><version>1</version>
  <properties>
    <argLine>{QUICK_FORK} -Djna.tmpdir=target/scratch</argLine>
    <surefire.runOrder>alphabetical</surefire.runOrder>
  </properties>
  <dependencies>
    STARTERS
    <dependency><groupId>com.h2database</groupId><artifactId>h2</artifactId></dependency>
    <dependency><groupId>javax.cache</groupId><artifactId>cache-api</artifactId></dependency>
    <dependency>
      <groupId>net.java.dev.jna</groupId><artifactId>jna</artifactId><version>5.18.1</version>
    </dependency>
  </dependencies>
  <build><plugins><plugin>
    <groupId>org.springframework.boot</groupId><artifactId>spring-boot-maven-plugin</artifactId>
    <executions><execution><goals><goal>build-info</goal></goals></execution></executions>
  </plugin></plugins></build>
</project>""".replace(
    "STARTERS",
    "".join(
        "<dependency><groupId>org.springframework.boot</groupId>"
        f"<artifactId>spring-boot-starter-{name}</artifactId></dependency>"
        for name in ("webmvc", "thymeleaf", "data-jpa", "cache", "test")
    ),
)

HEADER = """package shop;
import java.util.*;
import org.springframework.beans.factory.annotation.*;
import org.springframework.context.annotation.*;
import org.springframework.stereotype.*;
import org.springframework.web.bind.annotation.*;
"""
TEST_HEADER = f"""{HEADER}import static org.junit.jupiter.api.Assertions.*;
import org.junit.jupiter.api.*;
import org.springframework.boot.test.context.SpringBootTest;
"""

MAIN = {
    "App": """@org.springframework.boot.autoconfigure.SpringBootApplication
    @org.springframework.cache.annotation.EnableCaching class App {
      @Bean String currency() { return "EUR"; }
      @Bean @Profile("sale") Integer discount() { return 10; }
    }""",
    "Item": """@jakarta.persistence.Entity public class Item {
      @jakarta.persistence.Id private String name;
      private int price;
      Item() {}
      Item(String name, int price) { this.name = name; this.price = price; }
      public int getPrice() { return price; }
      public String getLabel() { return name.toUpperCase(); }
    }""",
    "Items": """import org.springframework.data.jpa.repository.*;
    interface Items extends JpaRepository<Item, String> {
      List<Item> findByPriceLessThan(int limit);
      @Query("select max(i.price) from Item i") int highest();
      /*more*/
    }""",
    "Catalogue": """@Service @org.springframework.transaction.annotation.Transactional
    class Catalogue {
      @Autowired Items items;
      public Item stocked(String name) {
        return items.findById(name).orElseGet(() -> items.save(new Item(name, 4)));
      }
      @javax.cache.annotation.CacheResult(cacheName = "tax") public int tax() { return 19; }
      public void seed() { items.save(new Item("salt", 2)); }
      public int total(String name, int count) {
        return items.findById(name).get().getPrice() * count;
      }
    }""",
    "Seeder": """@Component class Seeder {
      Seeder(Items items, Catalogue catalogue) { if (!items.existsById("salt")) catalogue.seed(); }
    }""",
    "Shop": """@Controller class Shop {
      @Autowired Catalogue catalogue;
      @Autowired Items items;
      @GetMapping("/total") @ResponseBody String total(@RequestParam int count) {
        int sum = catalogue.total("tea", count);
        return "" + (sum + (sum >= 50 ? 0 : 5));
      }
      @GetMapping("/hello") @ResponseBody String hello() { return "hello"; }
      @GetMapping("/page") String page(org.springframework.ui.Model model) {
        model.addAttribute("card", new Card());
        return "page";
      } /*more*/
    }""",
    "Card": 'public class Card { public String getTitle() { return "Tea"; } }',
    "Audit": """@Component @org.aspectj.lang.annotation.Aspect class Audit {
      @org.aspectj.lang.annotation.Pointcut("execution(* shop..*.audit*(..))") void audited() {}
      @org.aspectj.lang.annotation.Before(
          "within(shop.*) && (audited() || @annotation(Deprecated))")
      void before() {}
    }""",
    "Extra": """@org.springframework.boot.autoconfigure.condition.ConditionalOnProperty("extra")
    @Component class Extra {}""",
    "Spare": "/*more*/ class Spare { /*field*/ int idle() { return 1; } }",
    "Note": "class Note { String text; /*more*/ }",
}

WEB_TEST = """@SpringBootTest(webEnvironment = SpringBootTest.WebEnvironment.RANDOM_PORT)
class NAME {
  @Value("${local.server.port}") int port;
  @Autowired Catalogue catalogue;
  String get(String path) throws Exception {
    try (var in = java.net.URI.create("http://127.0.0.1:" + port + path).toURL().openStream()) {
      return new String(in.readAllBytes());
    }
  }
  @Test void page() throws Exception { assertEquals("Welcome Tea", get("/page").strip()); }
  @Test void stocked() { assertEquals(4, catalogue.stocked("rice").getPrice()); }
  @Test void tax() { assertEquals(19, catalogue.tax()); }
  TESTS
}"""
TESTS = {
    "FirstTest": WEB_TEST.replace("NAME", "FirstTest").replace(
        "TESTS",
        """@Test void hello() throws Exception { assertEquals("hello", get("/hello")); }
        @Test void setsProperty() { System.setProperty("unread", "on"); }
        /*more*/""",
    ),
    "SecondTest": WEB_TEST.replace("NAME", "SecondTest").replace(
        "TESTS",
        """@Test void total() throws Exception { assertEquals("11", get("/total?count=2")); }
        @Test void starts() {}""",
    ),
    "ThirdTest": """@SpringBootTest(webEnvironment = SpringBootTest.WebEnvironment.NONE)
    @org.springframework.test.context.ActiveProfiles("sale") class ThirdTest {
      @Autowired Items items;
      @Test void seeded() { assertEquals(2, items.findByPriceLessThan(3).get(0).getPrice()); }
    }""",
    "UnitTest": """class UnitTest {
      @Test void plain() { assertEquals(1, new Spare().idle()); }
      @Test void loadsJna() { assertNotNull(com.sun.jna.NativeLibrary.getProcess()); }
      @Test void wither() throws Exception {
        var type = org.springframework.data.core.TypeInformation.of(Note.class);
        var text = Note.class.getDeclaredField("text");
        var property = org.springframework.data.mapping.model.Property.of(type, text);
        assertTrue(property.getWither().isEmpty());
      }
    }""",
}

FILES = {
    "pom.xml": POM,
    **{f"main/shop/{name}.java": HEADER + text for name, text in MAIN.items()},
    **{f"test/shop/{name}.java": TEST_HEADER + text for name, text in TESTS.items()},
    "main/application.yml": """
        server.address: 127.0.0.1
        spring.datasource.url: jdbc:h2:mem:shop
        spring.jpa.hibernate.ddl-auto: none
        spring.jpa.open-in-view: false
        """,
    "main/application-sale.yml": "shop.banner: Sale\n",
    "main/application-idle.yml": "shop.banner: None\n",
    "main/schema.sql": "create table if not exists item (name varchar primary key, price int);\n",
    "main/data.sql": "merge into item values ('tea', 3);\n",
    "main/messages.properties": "greeting=Welcome\n",
    "main/templates/page.html": "[[#{greeting}]] [[${card.title}]]\n",
    "main/templates/idle.html": "Nothing\n",
}
