import { expect, test } from "vitest";
import { MASK, maskSecrets } from "./secrets";

// § stands for the password.
test.each([
  "mysql -u shop -p§ orders -P 3306",
  "mysqldump -e 'a; b' \\\n -p§ orders",
  "docker exec -it db mariadb -uroot -p§ && mkdir -p out",
  "sshpass -p § ssh -p 2222 shop.example.com mysql -p§",
  "docker login -u shop -p § registry.example.com",
  "az login --service-principal -p=§",
  "redis-cli -p 6379 -a § flushall",
  "mongosh -u shop -p § orders",
  "sqlcmd -S db -P § -Q go",
  "ldapsearch -D cn=shop -w § -x",
  "unzip -P § a.zip",
  "7z x -p§ a.7z",
  "ssh-keygen -N § -f id",
  "security unlock-keychain -p § build.keychain",
  "gh secret set DEPLOY --body §",
  "openssl pkcs12 -passout pass:§ -export",
  "keytool -list -storepass § -v",
  "influx -password §",
  "curl -su shop:§ https://example.com",
  "curl --user='shop:§' https://example.com",
  "curl -u 'shop:§' -d 'a b'",
  "http -a shop:§ example.com",
  "smbclient //files/shop -U shop%§",
  "lftp -u shop,§ example.com",
  "sqlplus -s shop/§",
  "htpasswd -bc users shop §",
  "htpasswd -nb shop §",
  "rabbitmqctl add_user shop §",
  "aws configure set aws_secret_access_key §",
  "echo § | sudo -S reboot",
  "echo § | docker login -u shop --password-stdin",
])("masks the password in %j, and then changes nothing more", (command) => {
  const masked = command.replaceAll("§", MASK);
  expect(maskSecrets(command.replaceAll("§", "Plum7!x"))).toBe(masked);
  expect(maskSecrets(masked)).toBe(masked);
});

test.each([
  ["mysql -p'two; words' orders", `mysql -p${MASK} orders`],
  ['sshpass -p "two words" ssh shop', `sshpass -p ${MASK} ssh shop`],
  ["curl -u 'shop:a&b c' localhost", `curl -u 'shop:${MASK}' localhost`],
  [`sh -c "mysql -pPlum7"`, `sh -c "mysql -p${MASK}"`],
  [`psql -c "ALTER USER shop WITH PASSWORD 'Plum7'"`, `psql -c "ALTER USER shop WITH PASSWORD ${MASK}"`],
  ["CREATE USER shop IDENTIFIED BY 'Plum7'", `CREATE USER shop IDENTIFIED BY ${MASK}`],
])("masks the whole of a password among quotes in %j", (command, masked) => {
  expect(maskSecrets(command)).toBe(masked);
});

test.each([
  "mkdir -p build/cache",
  "ssh -p 2222 shop.example.com",
  "docker run -p 8080:80 shop",
  "docker run --name mysql -p3306:3306 mysql",
  "docker run --name mongo -p 27017:27017 mongo",
  "docker login registry.example.com && docker run -p 80:80 shop",
  "mysql -u shop -p orders",
  "psql -p 5432 -U shop",
  "sshpass -e ssh -p 2222 shop.example.com",
  "curl -u shop https://example.com",
  "echo done | tee log",
])("leaves %j alone", (command) => expect(maskSecrets(command)).toBe(command));
